"""Arguments: the numbers of rows, columns and patches, `wide` or `any`, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
h, w, q = map(int, sys.argv[1:4])


def two_edges(size):
    if sys.argv[4] == "wide":
        return rng.randint(1, size // 10), size - rng.randrange(size // 10)
    return sorted([rng.randint(1, size), rng.randint(1, size)])


print(h, w, q)
for _ in range(h):
    print(" ".join(map(str, rng.choices(range(1000), k=w))))
for _ in range(q):
    (top, bottom), (left, right) = two_edges(h), two_edges(w)
    print(f"{top} {left} {bottom} {right}")
