"""Arguments: the number of meadows, the largest coordinate and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, limit = map(int, sys.argv[1:3])
print(n)
while n:
    numbers = [rng.randint(-limit, limit) for _ in range(6)]
    if numbers[:2] != numbers[2:4]:
        print(*numbers)
        n -= 1
