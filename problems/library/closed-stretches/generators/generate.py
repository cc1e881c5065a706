"""Arguments: the number of notices, the furthest end, the greatest length, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, furthest, longest = map(int, sys.argv[1:4])
starts = rng.choices(range(furthest), k=n)
notices = [[start, min(start + rng.randint(1, longest), furthest)] for start in starts]
print(f"closed_stretches({notices})")
