from math import inf

n, m = map(int, input().split())
road = [[inf] * n for _ in range(n)]
for _ in range(m):
    a, b, minutes = map(int, input().split())
    road[a - 1][b - 1] = minutes

# best[visited][last] is the quickest way from village 0 through the set `visited` to `last`.
best = {1: {0: 0}}
for visited in range(3, 2**n, 2):
    best[visited] = {}
    for last in range(1, n):
        if visited >> last & 1:
            before = best[visited - 2**last].items()
            best[visited][last] = min([time + road[v][last] for v, time in before])
answer = min(time + road[last][0] for last, time in best[2**n - 1].items())
print(answer if answer < inf else -1)
