"""Arguments: the number of days, the lowest and highest temperature, a shape and a seed.

The shape is `random`, `cooling` or `valley`.
"""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, low, high = map(int, sys.argv[1:4])
log = rng.choices(range(low, high + 1), k=n)
if sys.argv[4] == "cooling":
    log.sort(reverse=True)
elif sys.argv[4] == "valley":
    turn = n * 3 // 4
    log = sorted(log[:turn], reverse=True) + sorted(log[turn:])
print(f"waits_for_warmth({log})")
