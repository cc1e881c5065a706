"""Arguments: the number of pages, then `passage`, `copies` or the highest page, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, kind = int(sys.argv[1]), sys.argv[2]
if kind == "passage":
    pages = list(range(10**9 - n + 1, 10**9 + 1))
elif kind == "copies":  # Half of the pages are copies of one passage's first page.
    pages = [1] * (n // 2) + list(range(2, n - n // 2 + 2))
else:
    pages = [rng.randint(1, int(kind)) for _ in range(n)]
rng.shuffle(pages)
print(f"longest_passage({pages})")
