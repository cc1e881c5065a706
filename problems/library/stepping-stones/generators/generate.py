"""Arguments: the number of places, the percentage chance of a gap after a stone, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, percent = map(int, sys.argv[1:3])
places = ["o"]
while len(places) < n:
    is_gap = places[-1] == "o" and rng.randrange(100) < percent
    places.append("." if is_gap else "o")
print(n)
print("".join(places))
