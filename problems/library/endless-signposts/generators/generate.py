import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: n, k, how many crossings can be reached, the length of the loop, a seed.
n, k, reached, loop = map(int, sys.argv[1:5])
path = [1, *rng.sample(range(2, n + 1), reached - 1)]
signs = [rng.randint(1, n) for _ in range(n)]
for here, there in zip(path, [*path[1:], path[-loop]], strict=True):
    signs[here - 1] = there
print(n, k)
print(*signs)
