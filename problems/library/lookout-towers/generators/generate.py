"""Arguments: the size, the percentage of bog, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, bog = map(int, sys.argv[1:3])
moor = ["".join("#" if rng.randrange(100) < bog else "." for _ in range(n)) for _ in range(n)]
print(f"count_plans({moor})")
