"""Arguments: the lengths of the two diaries, the largest number, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m, largest = map(int, sys.argv[1:4])
print(n, m)
for length in n, m:
    print(*rng.choices(range(1, largest + 1), k=length))
