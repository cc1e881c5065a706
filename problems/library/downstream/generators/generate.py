"""Arguments: pools, boats, the most by which a pool's number can fall in a minute, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, q, reach = map(int, sys.argv[1:4])
print(n, q)
depth = [0, 1]  # The minutes from each pool to the sea.
lines = []
for pool in range(2, n + 1):
    below = rng.randint(max(1, pool - reach), pool - 1)
    depth.append(depth[below] + 1)
    lines.append(str(below))
for _ in range(q):
    pool = rng.randint(1, n) if rng.random() < 0.2 else rng.randint(n - n // 10, n)
    least = 0 if rng.random() < 0.5 else depth[pool] * 9 // 10
    lines.append(f"{pool} {rng.randint(least, min(n, depth[pool] + 2))}")
print("\n".join(lines))
