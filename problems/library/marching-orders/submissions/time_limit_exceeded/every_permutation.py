# Goes through all 11! orders of the players, though most of them spell the same strings.
from itertools import pairwise, permutations


def marching_orders(band):
    lines = {"".join(line) for line in permutations(band)}
    return sorted(line for line in lines if all(a != b for a, b in pairwise(line)))
