"""Arguments: the number of crates, the limit, the lowest and the highest weight, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, limit, low, high = map(int, sys.argv[1:5])
print(n, limit)
print(*(rng.randint(low, high) for _ in range(n)))
