"""Arguments: the numbers of cars in the two trains, the greatest weight, and a seed."""

import random
import sys

rng = random.Random(" ".join(sys.argv[1:]))
n, m, heaviest = map(int, sys.argv[1:4])
a, b = (sorted(rng.choices(range(1, heaviest + 1), k=count)) for count in (n, m))
print(f'names(zip_trains(train("A", {a}), train("B", {b})))')
