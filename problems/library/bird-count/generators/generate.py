"""Arguments: the number of notes, the number of different names, the shortest name, a seed."""

import random
import sys
from string import ascii_lowercase

n, kinds, shortest = map(int, sys.argv[1:4])
rng = random.Random(" ".join(sys.argv[1:]))
pool = set()
while len(pool) < kinds:
    pool.add("".join(rng.choices(ascii_lowercase, k=rng.randint(shortest, 10))))
names = sorted(pool)
names += rng.choices(names, k=n - kinds)
rng.shuffle(names)
print(n)
print("\n".join(names))
