# Searches the whole map from every hut.
n = int(input())
paths = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b, length = map(int, input().split())
    paths[a].append((b, length))
    paths[b].append((a, length))
for start in range(1, n + 1):
    total = 0
    stack = [(start, None, 0)]
    while stack:
        hut, previous, distance = stack.pop()
        total += distance
        for near, length in paths[hut]:
            if near != previous:
                stack.append((near, hut, distance + length))
    print(total, end=" ")
