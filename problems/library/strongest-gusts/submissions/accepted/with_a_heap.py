from heapq import heappop, heappush


def screen_values(speeds, k):
    heap = []  # Pairs of minus the speed and the position, so the strongest is on top.
    shown = []
    for at, speed in enumerate(speeds):
        heappush(heap, (-speed, at))
        while heap[0][1] <= at - k:
            heappop(heap)
        if at >= k - 1:
            shown.append(-heap[0][0])
    return shown
