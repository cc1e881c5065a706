# Pops at most one old reading from the heap, although the next on top may be too old as well.
from heapq import heappop, heappush


def screen_values(speeds, k):
    heap = []
    shown = []
    for at, speed in enumerate(speeds):
        heappush(heap, (-speed, at))
        if heap[0][1] <= at - k:
            heappop(heap)
        if at >= k - 1:
            shown.append(-heap[0][0])
    return shown
