"""Arguments: a shape, the number of camps, the number of roads if it is random, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
shape, n = sys.argv[1], int(sys.argv[2])
if shape == "chain":
    order = [1, *rng.sample(range(2, n), n - 2), n]
    roads = [(order[i], order[i + 1], rng.randint(999_000, 10**6)) for i in range(n - 1)]
elif shape == "diamonds":  # The number of equally quick routes doubles at every third camp.
    steps = (0, 1), (0, 2), (1, 3), (2, 3)
    roads = [(camp + a, camp + b, 5) for camp in range(1, n, 3) for a, b in steps]
elif shape == "hub":  # The time of one busy camp improves again and again.
    hub = n // 2
    roads = [(camp, camp + 1, 1) for camp in range(1, hub - 1)]
    roads += [(camp, hub, 2 * (n - camp)) for camp in range(1, hub)]
    roads += [(hub, camp, rng.randint(900_000, 10**6)) for camp in range(hub + 1, n + 1)]
else:
    pairs = set()
    while len(pairs) < int(sys.argv[3]):
        u, v = rng.randint(1, n), rng.randint(1, n)
        if u < v:
            pairs.add((u, v))
    roads = [(u, v, rng.randint(1, 10**6)) for u, v in sorted(pairs)]
rng.shuffle(roads)
lines = [f"{u} {v} {t}" if rng.random() < 0.5 else f"{v} {u} {t}" for u, v, t in roads]
print(n, len(roads))
print("\n".join(lines))
