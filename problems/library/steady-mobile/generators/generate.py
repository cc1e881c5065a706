"""Arguments: `chain`, `thin` or `snipped`, a height, and a seed.

A thin mobile is steady with the fewest beads. A snipped one lacks its highest end bead.
"""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
kind, height = sys.argv[1], int(sys.argv[2])


def grow(place, height):
    """The top place is 1, and place p leads to the places 2p and 2p + 1."""
    if height <= 0:
        return []
    tall, short = rng.sample([2 * place, 2 * place + 1], 2)
    return [place, *grow(tall, height - 1), *grow(short, 0 if kind == "chain" else height - 2)]


places = set(grow(1, height))
if kind == "snipped":
    places.remove(min(place for place in places if not {2 * place, 2 * place + 1} & places))
number = {place: at for at, place in enumerate(sorted(places), start=1)}
last = max(places)
below = [2 * place + side for place in sorted(places) for side in (0, 1)]
listed = [number.get(place) for place in [1, *below] if place <= last]
print(f"is_steady(mobile({listed}))")
