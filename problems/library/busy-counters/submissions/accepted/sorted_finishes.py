from bisect import insort


def finish_times(k, arrivals, durations):
    finishes, in_order = [], []
    for i, arrival in enumerate(arrivals):
        # Of the i customers ahead, all but k - 1 must have finished.
        start = arrival if i < k else max(arrival, in_order[i - k])
        finishes.append(start + durations[i])
        insort(in_order, finishes[-1])
    return finishes
