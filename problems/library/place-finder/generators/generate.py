"""Arguments: rounds (five calls each), letters in use, the shortest and longest name, a seed."""

import random
import sys
from string import ascii_lowercase

rng = random.Random(" ".join(sys.argv[1:]))
n, letters, shortest, longest = map(int, sys.argv[1:5])


def new_name():
    return "".join(rng.choices(ascii_lowercase[:letters], k=rng.randint(shortest, longest)))


names, rounds = [], []
for _ in range(n):
    names += [new_name(), new_name()]
    gone = rng.choice(names) if rng.randrange(2) else new_name()
    prefixes = [name[: rng.randint(0, longest)] for name in (gone, rng.choice(names))]
    rounds.append(",".join([*names[-2:], gone, *prefixes]))
print(f"""finder = PlaceFinder()
seen = []
for step in {" ".join(rounds)!r}.split():
    first, second, gone, *asked = step.split(",")
    finder.add(first)
    finder.add(second)
    finder.remove(gone)
    seen += [finder.count(prefix) for prefix in asked]
seen""")
