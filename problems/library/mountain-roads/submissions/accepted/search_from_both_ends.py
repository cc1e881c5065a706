import heapq
import math
import sys

n, m = map(int, sys.stdin.readline().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, minutes = map(int, sys.stdin.readline().split())
    roads[u].append((v, minutes))
    roads[v].append((u, minutes))

# Side 0 searches from camp 1, and side 1 from camp n.
times = [{1: 0}, {n: 0}]
heaps = [[(0, 1)], [(0, n)]]
answer = math.inf
side = 0
while heaps[0] and heaps[1] and heaps[0][0][0] + heaps[1][0][0] < answer:
    mine, theirs = times[side], times[1 - side]
    time, camp = heapq.heappop(heaps[side])
    if time == mine[camp]:
        for other, minutes in roads[camp]:
            arrival = time + minutes
            if other in theirs:
                answer = min(answer, arrival + theirs[other])
            if arrival < mine.get(other, math.inf):
                mine[other] = arrival
                heapq.heappush(heaps[side], (arrival, other))
    side = 1 - side
print(-1 if answer == math.inf else answer)
