"""Arguments: `square` or `lens`, the number of trees, the largest coordinate and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, limit = map(int, sys.argv[2:4])
if sys.argv[1] == "lens":  # Two parabolas that face each other, so every tree is a corner.
    trees = [(x, rng.choice([-1, 1]) * (limit - x * x)) for x in range(-(n // 2), n - n // 2)]
    rng.shuffle(trees)
else:
    trees = [(rng.randint(-limit, limit), rng.randint(-limit, limit)) for _ in range(n)]
print(n)
print("\n".join(f"{x} {y}" for x, y in trees))
