"""Arguments: `short`, `random` or `long` for the trips, poles, days and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
kind = sys.argv[1]
n, q = map(int, sys.argv[2:4])
snow = [rng.randint(0, 10**6) for _ in range(n)]
print(n, q)
print(*snow)
deepest_last = sorted(range(1, n + 1), key=lambda pole: snow[pole - 1])
for _ in range(q):
    pole = deepest_last.pop() if deepest_last and rng.random() < 0.5 else rng.randint(1, n)
    first, last = sorted([rng.randint(1, n), rng.randint(1, n)])
    if kind == "short":
        last = min(n, first + rng.randrange(20))
    elif kind == "long":
        first, last = rng.randint(1, n // 20), rng.randint(n - n // 20, n)
    print(f"{pole} {rng.randint(0, 10**6 if rng.random() < 0.3 else 1000)} {first} {last}")
