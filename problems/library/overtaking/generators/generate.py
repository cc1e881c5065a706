"""Arguments: `random` or `falling`, the number of cyclists, the latest time and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, latest = map(int, sys.argv[2:4])
times = [rng.randint(1, latest) for _ in range(n)]
if sys.argv[1] == "falling":
    times.sort(reverse=True)
print(n)
print(*times)
