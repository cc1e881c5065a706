import sys
from functools import cache
from itertools import accumulate

sys.setrecursionlimit(5000)
n = int(input())
prefix = [0, *accumulate(map(int, input().split()))]


@cache
def best_total(start, stop):
    """What the player to move collects from the coins start, ..., stop - 1."""
    if start == stop:
        return 0
    opponent = min(best_total(start + 1, stop), best_total(start, stop - 1))
    return prefix[stop] - prefix[start] - opponent


print(best_total(0, n))
