import sys
from bisect import bisect_left

n = int(input())
walks = [tuple(map(int, sys.stdin.readline().split())) for _ in range(n)]
walks.sort(key=lambda walk: walk[0])
starts = [start for start, end in walks]

best = [0] * (n + 1)  # best[i] is the most walks that you can join from walk i onwards.
for i in reversed(range(n)):
    following = bisect_left(starts, walks[i][1])
    best[i] = max(best[i + 1], 1 + best[following])
print(best[0])
