"""Arguments: the number of words, the alphabet's size, the least and greatest length, a seed."""

import random
import sys
from string import ascii_lowercase

rng = random.Random(" ".join(sys.argv[1:]))
n, letters, shortest, longest = map(int, sys.argv[1:5])
alphabet = ascii_lowercase[:letters]
words = []
for _ in range(n):
    if words and rng.random() < 0.1:
        word = list(rng.choice(words))
        rng.shuffle(word)
    else:
        word = rng.choices(alphabet, k=rng.randint(shortest, longest))
    words.append("".join(word))
print(f"sign_piles({words})")
