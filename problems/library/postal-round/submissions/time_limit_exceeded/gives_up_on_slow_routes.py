# Drops routes that are slower than the best round so far, which are few if roads are alike.
from math import inf

n, m = map(int, input().split())
road = [[inf] * n for _ in range(n)]
for _ in range(m):
    a, b, minutes = map(int, input().split())
    road[a - 1][b - 1] = minutes


def search(last, left, time, best):
    if not left:
        return min(best, time + road[last][0])
    for near in left:
        if time + road[last][near] < best:
            best = search(near, left - {near}, time + road[last][near], best)
    return best


answer = search(0, set(range(1, n)), 0, inf)
print(answer if answer < inf else -1)
