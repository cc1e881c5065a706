from heapq import heapreplace


def finish_times(k, arrivals, durations):
    free_at = [0] * k  # A list of equal numbers is a heap already.
    finishes = []
    for arrival, duration in zip(arrivals, durations, strict=True):
        finish = max(arrival, free_at[0]) + duration
        heapreplace(free_at, finish)
        finishes.append(finish)
    return finishes
