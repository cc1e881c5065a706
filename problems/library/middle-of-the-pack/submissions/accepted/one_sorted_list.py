from bisect import insort


def middle_times(times):
    in_order, middles = [], []
    for time in times:
        insort(in_order, time)
        count = len(in_order)
        # With an odd count, these two indexes are the same.
        middles.append((in_order[(count - 1) // 2] + in_order[count // 2]) / 2)
    return middles
