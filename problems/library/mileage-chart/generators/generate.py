"""Arguments: the numbers of villages, roads and questions, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m, q = map(int, sys.argv[1:4])
print(n, m, q)
for _ in range(m):
    print(*rng.sample(range(1, n + 1), 2), rng.randint(1, 1000))
print("\n".join(f"{rng.randint(1, n)} {rng.randint(1, n)}" for _ in range(q)))
