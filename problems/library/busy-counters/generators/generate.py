"""Arguments: counters, customers, the latest arrival, the longest duration, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
k, n, latest, longest = map(int, sys.argv[1:5])
arrivals = sorted(rng.choices(range(latest + 1), k=n))
durations = rng.choices(range(1, longest + 1), k=n)
print(f"finish_times({k}, {arrivals}, {durations})")
