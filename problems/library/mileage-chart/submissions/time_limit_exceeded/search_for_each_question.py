# Searches the whole map again for each question.
from heapq import heappop, heappush


def distances_from(start):
    best = {start: 0}
    heap = [(0, start)]
    while heap:
        miles, village = heappop(heap)
        if miles > best[village]:
            continue
        for near, length in roads[village]:
            if near not in best or miles + length < best[near]:
                best[near] = miles + length
                heappush(heap, (miles + length, near))
    return best


n, m, q = map(int, input().split())
roads = {village: [] for village in range(1, n + 1)}
for _ in range(m):
    a, b, length = map(int, input().split())
    roads[a].append((b, length))
for _ in range(q):
    start, end = map(int, input().split())
    print(distances_from(start).get(end, -1))
