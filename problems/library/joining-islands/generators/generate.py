"""Arguments: `random`, `fan-in` or `fan-out`, the numbers of islands and bridges, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
kind = sys.argv[1]
n, m = map(int, sys.argv[2:4])
bridges = []
if kind != "random":  # Makes a long chain of parents, if the same end always goes under the other.
    for island in range(2, n + 1):
        bridges.append((1, island) if kind == "fan-out" else (island, 1))
while len(bridges) < m:
    bridges.append(rng.sample(range(1, n + 1), 2))
print(n, m)
print("\n".join(f"{a} {b}" for a, b in bridges))
