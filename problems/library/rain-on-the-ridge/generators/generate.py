"""Arguments: the number of columns, `random`, `hill` or `pool`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, kind = int(sys.argv[1]), sys.argv[2]
heights = [rng.randint(0, 100_000) for _ in range(n)]
if kind == "hill":
    heights = sorted(heights[: n // 3]) + sorted(heights[n // 3 :], reverse=True)
    heights = [rng.randint(height // 2, height) for height in heights]
elif kind == "pool":
    heights = [100_000, *[0] * (n - 2), 100_000]
print(f"rain_held({heights})")
