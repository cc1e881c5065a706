"""Arguments: the number of times, the greatest time, `random` or `falling`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, greatest = map(int, sys.argv[1:3])
times = rng.choices(range(1, greatest + 1), k=n)
if sys.argv[3] == "falling":
    times.sort(reverse=True)
print(f"middle_times({times})")
