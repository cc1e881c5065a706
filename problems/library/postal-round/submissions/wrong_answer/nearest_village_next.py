# Always drives to the nearest village that it has not visited.
from math import inf

n, m = map(int, input().split())
road = [[inf] * n for _ in range(n)]
for _ in range(m):
    a, b, minutes = map(int, input().split())
    road[a - 1][b - 1] = minutes
left = set(range(1, n))
last = total = 0
while left:
    minutes, last = min((road[last][near], near) for near in left)
    left.remove(last)
    total += minutes
total += road[last][0]
print(total if total < inf else -1)
