"""Arguments: the number of sections, the lowest and highest gain, k and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, low, high, k = map(int, sys.argv[1:5])
gains = [rng.randint(low, high) for _ in range(n)]
print(f"count_walks({gains}, {k})")
