import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
# Arguments: the letters to use, n, the fewest steps, the most steps, a seed.
letters = sys.argv[1]
n, low, high = map(int, sys.argv[2:5])
print(n)
for _ in range(n):
    print(rng.choice(letters), rng.randint(low, high))
