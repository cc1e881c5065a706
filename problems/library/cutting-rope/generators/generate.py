"""Arguments: the numbers of ropes and pieces, the least and greatest length, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, k, low, high = map(int, sys.argv[1:5])
print(n, k)
print(*(rng.randint(low, high) for _ in range(n)))
