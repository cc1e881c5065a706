import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: n, the latest end, the longest walk, a seed.
n, latest, longest = map(int, sys.argv[1:4])
lines = [str(n)]
for _ in range(n):
    length = rng.randint(1, longest)
    start = rng.randint(0, latest - length)
    lines.append(f"{start} {start + length}")
print("\n".join(lines))
