from heapq import heappop, heappush


def distances_from(start):
    best = {start: 0}
    heap = [(0, start)]
    while heap:
        miles, village = heappop(heap)
        if miles > best[village]:
            continue  # A shorter way was found after this one was noted.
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

chart = {start: distances_from(start) for start in roads}
for _ in range(q):
    start, end = map(int, input().split())
    print(chart[start].get(end, -1))
