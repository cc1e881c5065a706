# Once every counter has been used, starts a customer when one is free, even before they arrive.
from heapq import heappop, heappush


def finish_times(k, arrivals, durations):
    busy, finishes = [], []
    for arrival, duration in zip(arrivals, durations, strict=True):
        start = arrival if len(busy) < k else heappop(busy)
        heappush(busy, start + duration)
        finishes.append(start + duration)
    return finishes
