"""Arguments: the number of ropes, the least and the greatest length, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, low, high = map(int, sys.argv[1:4])
print(f"splicing_cost({rng.choices(range(low, high + 1), k=n)})")
