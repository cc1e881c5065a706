# Has the village in between as the innermost loop, so it uses entries that are not ready.
from math import inf

n, m, q = map(int, input().split())
chart = [[0 if a == b else inf for b in range(n)] for a in range(n)]
for _ in range(m):
    a, b, length = map(int, input().split())
    chart[a - 1][b - 1] = min(chart[a - 1][b - 1], length)
for row in chart:
    for end in range(n):
        for via in range(n):
            if row[via] + chart[via][end] < row[end]:
                row[end] = row[via] + chart[via][end]
for _ in range(q):
    start, end = map(int, input().split())
    miles = chart[start - 1][end - 1]
    print(miles if miles < inf else -1)
