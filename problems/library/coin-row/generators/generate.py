"""Arguments: the number of coins, the smallest value, the largest value, a seed."""

import random
import sys

n, low, high = map(int, sys.argv[1:4])
rng = random.Random(" ".join(sys.argv[1:]))
print(n)
print(*(rng.randint(low, high) for _ in range(n)))
