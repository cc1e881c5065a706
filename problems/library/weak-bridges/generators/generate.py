"""Arguments: `random` or `chain`, the numbers of farms and bridges, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
kind = sys.argv[1]
n, m = map(int, sys.argv[2:4])
pairs = [(farm - 1, farm) for farm in range(1, n)] if kind == "chain" else []
while len(pairs) < m:
    if kind == "chain":  # Short rings, and many long ones that all lie in the first half.
        a = rng.randrange(n - 4)
        pairs.append((a, n // 2 - a if a < n // 4 else a + rng.randint(1, 4)))
    else:
        pairs.append(rng.sample(range(n), 2))
names = rng.sample(range(1, n + 1), n)
rng.shuffle(pairs)
print(n, m)
print("\n".join(f"{names[a]} {names[b]}" for a, b in pairs))
