"""Arguments: `random`, `star` or `split`, cabins, cables, the lowest cost and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
kind = sys.argv[1]
n, m, low = map(int, sys.argv[2:5])
cut = n // 2 if kind == "split" else 0  # No cable joins a cabin below this to one from it on.
pairs = {(rng.randrange(cut if b > cut else 0, b), b) for b in range(1, n) if b != cut}
if kind == "star":
    pairs = {(0, b) for b in range(1, n)}
while len(pairs) < m:
    a, b = rng.randrange(n), rng.randrange(n)
    if a < b and (a < cut) == (b < cut):
        pairs.add((a, b))
names = rng.sample(range(1, n + 1), n)
cables = [f"{names[a]} {names[b]} {rng.randint(low, 10**6)}" for a, b in sorted(pairs)]
rng.shuffle(cables)
print(n, m)
print("\n".join(cables))
