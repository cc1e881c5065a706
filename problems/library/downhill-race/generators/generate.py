"""Arguments: a kind (random, chain or complete), the numbers of camps, paths and games, a seed."""

import random
import sys
from itertools import combinations

kind = sys.argv[1]
n, m, q = map(int, sys.argv[2:5])
rng = random.Random(" ".join(sys.argv[1:]))
paths = []
if kind == "chain":
    paths = [(u, u + 1) for u in range(1, n)]
elif kind == "complete":
    paths = list(combinations(range(1, n + 1), 2))
while len(paths) < m:
    u = rng.randint(1, n - 1)
    paths.append((u, rng.randint(u + 1, min(n, u + 8))))

below = [set() for _ in range(n + 1)]
for u, v in paths:
    below[u].add(v)
grundy = [0] * (n + 1)
camps_with = {}
for u in range(n, 0, -1):
    seen = {grundy[v] for v in below[u]}
    while grundy[u] in seen:
        grundy[u] += 1
    camps_with.setdefault(grundy[u], []).append(u)

rng.shuffle(paths)
print(n, len(paths))
print("\n".join(f"{u} {v}" for u, v in paths))
print(q)
for _ in range(q):
    stones = [rng.randint(1, n) for _ in range(rng.randint(0, 19))]
    total = 0
    for camp in stones:
        total ^= grundy[camp]
    # The last stone often makes the game a loss, which chance alone would seldom do.
    if total in camps_with and rng.random() < 0.5:
        stones.append(rng.choice(camps_with[total]))
    else:
        stones.append(rng.randint(1, n))
    print(len(stones))
    print(*stones)
