import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: n, the pack's limit, the largest weight, a seed.
n, limit, heaviest = map(int, sys.argv[1:4])
print(n, limit)
print(*(rng.randint(1, heaviest) for _ in range(n)))
