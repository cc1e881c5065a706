from math import inf

n, m, q = map(int, input().split())
chart = [[0 if a == b else inf for b in range(n)] for a in range(n)]
for _ in range(m):
    a, b, length = map(int, input().split())
    chart[a - 1][b - 1] = min(chart[a - 1][b - 1], length)

for via in range(n):
    for row in chart:
        for end, onward in enumerate(chart[via]):
            if row[via] + onward < row[end]:
                row[end] = row[via] + onward

for _ in range(q):
    start, end = map(int, input().split())
    miles = chart[start - 1][end - 1]
    print(miles if miles < inf else -1)
