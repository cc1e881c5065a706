"""Arguments: the number of games, the largest n, the largest k, a seed."""

import random
import sys

t, most_n, most_k = map(int, sys.argv[1:4])
rng = random.Random(" ".join(sys.argv[1:]))
print(t)
for _ in range(t):
    k = rng.randint(1, most_k)
    n = rng.randint(1, most_n)
    if rng.random() < 0.8:  # A random pile is hardly ever at or next to a losing one.
        n += rng.choice([-1, 0, 0, 1]) - n % (k + 1)
    print(min(max(n, 1), most_n), k)
