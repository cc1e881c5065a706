from heapq import heappop, heappush, heappushpop


def middle_times(times):
    faster, slower = [], []  # The faster half is negated, so that its greatest time is on top.
    middles = []
    for time in times:
        heappush(slower, -heappushpop(faster, -time))
        if len(slower) > len(faster):
            heappush(faster, -heappop(slower))
            middles.append(-faster[0])
        else:
            middles.append((slower[0] - faster[0]) / 2)
    return middles
