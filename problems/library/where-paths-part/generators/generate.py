"""Arguments: the number of clearings, then `full`, `deep` or `random`, and a seed."""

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
filled = dict(zip(places, rng.sample(range(1000), n), strict=True))
# One goal is the deepest clearing. The other shares at least a quarter of its route.
goal = max(places)
shared = f"{goal:b}"[: goal.bit_length() // 4 + 1]
other = rng.choice([place for place in places if f"{place:b}".startswith(shared)])
last = max(filled)
listed = [filled.get(place) for place in sorted(places + free) if place <= last]
print(f"parting_place(paths({listed}), {filled[goal]}, {filled[other]})")
