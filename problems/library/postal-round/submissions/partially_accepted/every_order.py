# Tries every order of the villages, which is enough for subtask 1.
from itertools import pairwise, permutations
from math import inf

n, m = map(int, input().split())
road = [[inf] * n for _ in range(n)]
for _ in range(m):
    a, b, minutes = map(int, input().split())
    road[a - 1][b - 1] = minutes
answer = inf
for order in permutations(range(1, n)):
    answer = min(answer, sum(road[a][b] for a, b in pairwise([0, *order, 0])))
print(answer if answer < inf else -1)
