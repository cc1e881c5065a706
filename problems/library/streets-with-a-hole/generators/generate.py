"""Arguments: deliveries, the largest coordinate, the hole's x and y, `long` or `any`, a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
q, size, x, y = map(int, sys.argv[1:5])


def start_and_end():
    if sys.argv[5] == "long":
        return rng.randint(0, size // 10), size - rng.randint(0, size // 10)
    return sorted([rng.randint(0, size), rng.randint(0, size)])


print(q, x, y)
print(0, 0, size, size)
for _ in range(q - 1):
    (a, c), (b, d) = start_and_end(), start_and_end()
    print(a, b, c, d)
