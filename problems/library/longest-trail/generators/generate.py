"""Arguments: a shape, the number of camps, the least and greatest length, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
shape = sys.argv[1]
n, low, high = map(int, sys.argv[2:5])
names = rng.sample(range(1, n + 1), n)
lines = []
for camp in range(1, n):
    if shape == "chain":
        parent = camp - 1
    elif shape == "star":
        parent = 0
    elif shape == "binary":
        parent = (camp - 1) // 2
    else:
        parent = rng.randrange(camp)
    u, v = (camp, parent) if rng.random() < 0.5 else (parent, camp)
    lines.append(f"{names[u]} {names[v]} {rng.randint(low, high)}")
rng.shuffle(lines)
print(n)
print("\n".join(lines))
