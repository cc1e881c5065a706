"""Arguments: huts, how far back a hut's neighbour may be, the least length, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, reach, low = map(int, sys.argv[1:4])
names = [1, *rng.sample(range(2, n + 1), n - 1)]
lines = []
for hut in range(1, n):
    a, b = names[hut], names[rng.randrange(max(0, hut - reach), hut)]
    if rng.random() < 0.5:
        a, b = b, a
    lines.append(f"{a} {b} {rng.randint(low, 1000)}")
rng.shuffle(lines)
print(n)
print("\n".join(lines))
