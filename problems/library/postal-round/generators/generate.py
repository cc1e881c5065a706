"""Arguments: the numbers of villages and roads, the least time of a road, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m, low = map(int, sys.argv[1:4])
villages = range(1, n + 1)
print(n, m)
for a, b in rng.sample([(a, b) for a in villages for b in villages if a != b], m):
    print(a, b, rng.randint(low, 1000))
