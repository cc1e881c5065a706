"""Arguments: guests, quarrels, `possible` or `spoilt` (by one quarrel), and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m = map(int, sys.argv[1:3])
guests = rng.sample(range(n), n)
left, right = guests[: n // 2], guests[n // 2 :]
pairs = {tuple(left[:2])} if sys.argv[3] == "spoilt" else set()
while len(pairs) < m:
    pairs.add((rng.choice(left), rng.choice(right)))
quarrels = [pair if rng.randrange(2) else pair[::-1] for pair in sorted(pairs)]
rng.shuffle(quarrels)
print(f"seat_guests({n}, {quarrels})")
