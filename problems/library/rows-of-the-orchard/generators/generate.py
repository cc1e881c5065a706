"""Arguments: the number of plots, then `full`, `deep` or `random`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, shape = int(sys.argv[1]), sys.argv[2]
# The first place is 1, and place p leads to the places 2p and 2p + 1.
free, places = [1], []
for _ in range(n):
    choices = {"full": 0, "deep": -rng.randint(1, 2), "random": rng.randrange(len(free))}
    places.append(free.pop(choices[shape] if places else 0))
    free += [2 * places[-1], 2 * places[-1] + 1]
filled = {place: rng.randint(0, 100) for place in places}
last = max(filled)
listed = [filled.get(place) for place in sorted(places + free) if place <= last]
print(f"row_totals(orchard({listed}))")
