"""Arguments: the number of walks, the last milestone, `long` or `any`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
q, last = map(int, sys.argv[1:3])
print(q)
print(1, last)
for _ in range(q - 1):
    if sys.argv[3] == "long":
        print(rng.randint(1, last // 10), last - rng.randrange(last // 10))
    else:
        print(*sorted([rng.randint(1, last), rng.randint(1, last)]))
