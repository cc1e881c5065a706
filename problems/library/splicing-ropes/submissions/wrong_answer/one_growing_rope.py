# Sorts once and keeps adding to the same rope, even when two others are shorter.
from itertools import accumulate


def splicing_cost(lengths):
    return sum(list(accumulate(sorted(lengths)))[1:])
