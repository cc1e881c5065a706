"""Arguments: the number of bookings, the latest time, the longest stay, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, latest, longest = map(int, sys.argv[1:4])
arrivals = rng.choices(range(latest), k=n)
bookings = [[arrives, min(arrives + rng.randint(1, longest), latest)] for arrives in arrivals]
print(f"beds_needed({bookings})")
