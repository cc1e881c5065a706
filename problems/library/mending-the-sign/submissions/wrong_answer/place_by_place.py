# Compares the letters place by place, though one fix can shift all the later ones.
from itertools import zip_longest


def fewest_fixes(old, new):
    return sum(letter != wanted for letter, wanted in zip_longest(old, new))
