"""Arguments: the numbers of shops, wanted items and kinds, `random` or `sold`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m, kinds = map(int, sys.argv[1:4])
shops = rng.choices(range(1, kinds + 1), k=n)
if sys.argv[4] == "sold":  # Some stretch in the middle of the street has everything.
    margin = (n - m) // 3
    wanted = rng.sample(shops[margin : n - margin], m)
else:
    wanted = rng.choices(range(1, kinds + 1), k=m)
print(f"shortest_errand({shops}, {wanted})")
