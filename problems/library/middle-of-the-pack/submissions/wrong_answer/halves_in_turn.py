# Fills the two halves in turn, without asking which half a time belongs in.
from heapq import heappush


def middle_times(times):
    faster, slower, middles = [], [], []
    for time in times:
        if len(faster) == len(slower):
            heappush(faster, -time)
            middles.append(-faster[0])
        else:
            heappush(slower, time)
            middles.append((slower[0] - faster[0]) / 2)
    return middles
