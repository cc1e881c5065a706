import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: pair or none, n, a seed.
kind, n = sys.argv[1], int(sys.argv[2])
# The weights are even and the target is odd, so only a planted odd weight can make a pair.
target = 2 * rng.randint(4 * 10**8, 5 * 10**8) - 1
weights = [2 * rng.randint(1, target // 2) for _ in range(n)]
if kind == "pair":
    i, j = rng.sample(range(n * 9 // 10, n), 2)
    weights[i] = target - weights[j]
print(n, target)
print(*weights)
