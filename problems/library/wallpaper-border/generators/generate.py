"""Arguments: the length, the kind of border and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, kind = int(sys.argv[1]), sys.argv[2]
if kind == "random":
    border = "".join(rng.choices("ab", k=n))
elif kind == "odd-one-last":
    border = "a" * (n - 1) + "b"
else:  # "nested": the border keeps repeating a start of itself, so it has overlaps in overlaps.
    border = "ab"
    while len(border) < n:
        border += border[: rng.randint(len(border) // 2, len(border))]
        if rng.randrange(4) == 0:
            border += rng.choice("abc")
print(n)
print(border[:n])
