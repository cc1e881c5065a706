# Halves with //, which loses the half second.
from bisect import insort


def middle_times(times):
    in_order, middles = [], []
    for time in times:
        insort(in_order, time)
        count = len(in_order)
        middles.append((in_order[(count - 1) // 2] + in_order[count // 2]) // 2)
    return middles
