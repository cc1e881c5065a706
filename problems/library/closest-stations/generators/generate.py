"""Arguments: the numbers of bus and train stations, `random` or `spaced`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m = map(int, sys.argv[1:3])
if sys.argv[3] == "spaced":  # No two stations are very close, so stopping at a gap of 0 is no help.
    step = 10**9 // (n + m)
    places = [at * step + rng.randrange(step // 2) for at in range(n + m)]
    rng.shuffle(places)
else:
    places = [rng.randint(0, 10**9) for _ in range(n + m)]
print(f"shortest_change({sorted(places[:n])}, {sorted(places[n:])})")
