"""Arguments: the old length, the new length, letters in use, and a seed."""

import random
import sys
from string import ascii_lowercase

rng = random.Random(" ".join(sys.argv[1:]))
*lengths, letters = map(int, sys.argv[1:4])
old, new = ("".join(rng.choices(ascii_lowercase[:letters], k=length)) for length in lengths)
print(f"fewest_fixes({old!r}, {new!r})")
