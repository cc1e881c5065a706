"""Arguments: the number of readings, k, the highest speed, `random` or `falling`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, k, highest = map(int, sys.argv[1:4])
speeds = rng.choices(range(highest + 1), k=n)
if sys.argv[4] == "falling":
    speeds.sort(reverse=True)
print(f"screen_values({speeds}, {k})")
