"""Arguments: the number of camps, the rise for each camp, the size of the noise, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, rise, noise = map(int, sys.argv[1:4])
print(n)
print(*(camp * rise + rng.randint(1, noise) for camp in range(n)))
