"""Arguments: a kind (random, losing or last), the number of heaps, a seed."""

import random
import sys
from functools import reduce
from operator import xor

kind, n = sys.argv[1], int(sys.argv[2])
rng = random.Random(" ".join(sys.argv[1:]))
most = 10**9 if kind == "random" else 2**29 - 1
heaps = [rng.randint(1, most) for _ in range(n)]
if kind == "losing":
    heaps[-1] = reduce(xor, heaps[:-1])
elif kind == "last":  # Only the last heap has a one in the highest column.
    heaps[-1] = 10**9
print(n)
print(*heaps)
