"""Arguments: rows, columns, then `winding` or the percentage of rock, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
h, w = map(int, sys.argv[1:3])
kind = sys.argv[3]
if kind == "winding":
    cave = [["#" if column % 2 else "." for column in range(w)] for _ in range(h)]
    for column in range(1, w, 2):
        cave[-1 if column % 4 == 1 else 0][column] = "."
    start, ladder = (1, 1), (1, w)
else:
    cave = [["#" if rng.randrange(100) < int(kind) else "." for _ in range(w)] for _ in range(h)]
    start, ladder = (h, w), (1, 1)
    for row in [*range(h)[:3], *range(h)[-3:]]:  # Keep the corners from being walled in.
        for column in [*range(w)[:3], *range(w)[-3:]]:
            cave[row][column] = "."
for row, column in start, ladder:
    cave[row - 1][column - 1] = "."
print(h, w)
for line in cave:
    print("".join(line))
print(*start)
print(*ladder)
