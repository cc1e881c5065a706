"""Arguments: the numbers of photos and of birds, `random` or `rounds`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, count = map(int, sys.argv[1:3])
rings = rng.sample(range(1, 10**6 + 1), count)
if sys.argv[3] == "rounds":  # The birds come again and again in the same order.
    birds = [rings[at % count] for at in range(n)]
else:
    birds = rng.choices(rings, k=n)
print(f"longest_show({birds})")
