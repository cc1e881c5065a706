"""Arguments: the numbers of houses and shifts, `short`, `any` or `heaviest`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m = map(int, sys.argv[1:3])
kind = sys.argv[3]
print(n, m)
for _ in range(m):
    if kind == "heaviest":
        print(rng.randint(1, 10), n - rng.randrange(10), 10**6)
        continue
    first, last = sorted([rng.randint(1, n), rng.randint(1, n)])
    if kind == "short":
        last = min(last, first + rng.randrange(5))
    print(first, last, rng.randint(1, 10**6))
