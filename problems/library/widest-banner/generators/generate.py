"""Arguments: the number of houses, the lowest and highest height, `random` or `hill`, a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, low, high = map(int, sys.argv[1:4])
heights = rng.choices(range(low, high + 1), k=n)
if sys.argv[4] == "hill":
    turn = n * 2 // 3
    heights = sorted(heights[:turn]) + sorted(heights[turn:], reverse=True)
print(f"largest_banner({heights})")
