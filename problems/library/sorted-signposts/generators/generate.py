"""Arguments: the number of posts, then `full`, `deep` or `random`, then 0 or 1, and a seed.

With 1, one post takes the number of a post far above it.
"""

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
places.sort(key=lambda place: (2 * place + 1) << (n - place.bit_length()))  # Left to right.
filled = dict(zip(places, sorted(rng.sample(range(-1000, 1001), n)), strict=True))
if sys.argv[3] == "1":
    at = rng.choice([at for at in range(1, n) if places[at] >= 8 * places[at - 1]])
    filled[places[at]] = filled[places[at - 1]]
last = max(filled)
listed = [filled.get(place) for place in sorted(places + free) if place <= last]
print(f"is_in_order(signposts({listed}))")
