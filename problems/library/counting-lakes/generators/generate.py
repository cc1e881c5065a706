"""Arguments: rows, columns, then `chequered` or the percentage of water, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
h, w = map(int, sys.argv[1:3])
kind = sys.argv[3]
print(h, w)
for row in range(h):
    if kind == "chequered":
        print("".join("~."[(row + column) % 2] for column in range(w)))
    else:
        print("".join("~" if rng.randrange(100) < int(kind) else "." for _ in range(w)))
