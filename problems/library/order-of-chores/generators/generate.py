"""Arguments: chores, rules, `possible` or `ring`, and a seed."""

import random
import sys
from itertools import pairwise

rng = random.Random(" ".join(sys.argv[1:]))
n, m = map(int, sys.argv[1:3])
order = rng.sample(range(n), n)
rules = set()
if sys.argv[3] == "ring":
    rules.update(pairwise([*order[-20:], order[-20]]))
while len(rules) < m:
    early, late = sorted(rng.sample(range(n), 2))
    rules.add((order[early], order[late]))
print(f"plan_chores({n}, {rng.sample(sorted(rules), m)})")
