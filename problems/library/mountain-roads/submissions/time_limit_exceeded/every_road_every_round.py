# Tries every road in each of n - 1 rounds (the Bellman-Ford algorithm).
import math

n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
best = [math.inf] * (n + 1)
best[1] = 0
for _ in range(n - 1):
    for u, v, minutes in roads:
        best[v] = min(best[v], best[u] + minutes)
        best[u] = min(best[u], best[v] + minutes)
print(-1 if best[n] == math.inf else best[n])
