import sys

read = sys.stdin.readline
n, m = map(int, read().split())
below = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, read().split())
    below[u].append(v)

grundy = [0] * (n + 1)
for camp in range(n, 0, -1):
    seen = {grundy[lower] for lower in below[camp]}
    while grundy[camp] in seen:
        grundy[camp] += 1

for _ in range(int(read())):
    read()  # The number of stones is not needed.
    total = 0
    for camp in map(int, read().split()):
        total ^= grundy[camp]
    print("first" if total else "second")
