"""Arguments: the number of piles, the fewest and the most logs in one, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, low, high = map(int, sys.argv[1:4])
print(n)
print(*(rng.randint(low, high) for _ in range(n)))
