"""Arguments: rounds (a reading and a question each), gauges, the longest wait, and a seed."""

import random
import sys
from string import ascii_lowercase

rng = random.Random(" ".join(sys.argv[1:]))
n, gauges, wait = map(int, sys.argv[1:4])
names = ascii_lowercase[:gauges]
latest = dict.fromkeys(names, 0)
rounds = []
for _ in range(n):
    name, asked = rng.choices(names, k=2)
    latest[name] = min(10**6, latest[name] + rng.randint(0, wait))
    when = rng.randint(0, min(10**6, latest[asked] + wait))
    rounds.append((name, latest[name], rng.randint(-1000, 1000), asked, when))
print(f"""log = GaugeLog()
seen = []
for name, time, level, asked, when in {rounds}:
    log.record(name, time, level)
    seen.append(log.level_at(asked, when))
seen""")
