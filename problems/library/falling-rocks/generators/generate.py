import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: rows, columns, the percentage of rocks, the percentage of ledges, a seed.
rows, columns, rocks, ledges = map(int, sys.argv[1:5])
cells = "o" * rocks + "#" * ledges + "." * (100 - rocks - ledges)
print(rows, columns)
for _ in range(rows):
    print("".join(rng.choice(cells) for _ in range(columns)))
