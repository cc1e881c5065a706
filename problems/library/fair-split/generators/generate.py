import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: n, the smallest weight, the largest weight, a seed.
n, low, high = map(int, sys.argv[1:4])
print(n)
print(*(rng.randint(low, high) for _ in range(n)))
