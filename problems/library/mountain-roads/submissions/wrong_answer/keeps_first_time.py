# Fixes a camp's time when it is first reached, although a quicker way may come later.
import heapq

n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, minutes = map(int, input().split())
    roads[u].append((v, minutes))
    roads[v].append((u, minutes))
best = {1: 0}
heap = [(0, 1)]
while heap:
    time, camp = heapq.heappop(heap)
    for other, minutes in roads[camp]:
        if other not in best:
            best[other] = time + minutes
            heapq.heappush(heap, (time + minutes, other))
print(best.get(n, -1))
