"""Arguments: a kind, the number of items, the weight limit, the greatest weight and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
kind = sys.argv[1]
n, limit, heaviest = map(int, sys.argv[2:5])
print(n, limit)
for _ in range(n):
    weight = rng.randint(1, heaviest)
    if kind == "close":  # All items have nearly the same value for their weight.
        print(weight, weight * 90 + rng.randint(0, 200))
    elif kind == "precious":
        print(weight, 10**6)
    else:
        print(weight, rng.randint(1, 10**6))
