import heapq
import sys

n, m = map(int, sys.stdin.readline().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, minutes = map(int, sys.stdin.readline().split())
    roads[u].append((v, minutes))
    roads[v].append((u, minutes))

best = {1: 0}  # The best time found so far for each camp.
heap = [(0, 1)]
while heap:
    time, camp = heapq.heappop(heap)
    if time > best[camp]:
        continue  # A quicker way here has been found since.
    for other, minutes in roads[camp]:
        arrival = time + minutes
        if other not in best or arrival < best[other]:
            best[other] = arrival
            heapq.heappush(heap, (arrival, other))
print(best.get(n, -1))
