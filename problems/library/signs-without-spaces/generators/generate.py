"""Arguments: the sign's length, words, letters in use, and a seed. The sign has a reading."""

import random
import sys
from string import ascii_lowercase

rng = random.Random(" ".join(sys.argv[1:]))
length, n, letters = map(int, sys.argv[1:4])
chosen = {"a"}
while len(chosen) < n:
    chosen.add("".join(rng.choices(ascii_lowercase[:letters], k=rng.randint(1, 10))))
words = rng.sample(sorted(chosen), n)
sign = ""
while len(sign) + 10 <= length:
    sign += rng.choice(words)
print(f"count_readings({sign.ljust(length, 'a')!r}, {words})")
