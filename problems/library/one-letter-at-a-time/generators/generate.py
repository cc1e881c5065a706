"""Arguments: words, their length, letters in use, `chain`, `far` or `cut-off`, and a seed."""

import random
import sys
from string import ascii_lowercase

rng = random.Random(" ".join(sys.argv[1:]))
n, length, letters = map(int, sys.argv[1:4])
kind = sys.argv[4]
alphabet = ascii_lowercase[:letters]
start = alphabet[0] * length
words = [start]
if kind == "chain":
    while len(words) < n:
        word, at = words[-1], len(words) % length
        word = word[:at] + rng.choice(alphabet) + word[at + 1 :]
        if word not in words:
            words.append(word)
    goal = words[-1]
else:
    goal = ("z" if kind == "cut-off" else alphabet[-1]) * length
    chosen = {start, goal}
    while len(chosen) < n:
        chosen.add("".join(rng.choices(alphabet, k=length)))
    words = sorted(chosen)
rng.shuffle(words)
print(f"fewest_changes({start!r}, {goal!r}, {words})")
