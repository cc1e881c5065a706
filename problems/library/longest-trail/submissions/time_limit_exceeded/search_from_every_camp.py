# Searches the whole park from every camp.
n = int(input())
paths = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, length = map(int, input().split())
    paths[u].append((v, length))
    paths[v].append((u, length))
longest = 0
for start in range(1, n + 1):
    stack = [(start, 0, 0)]
    while stack:
        camp, previous, distance = stack.pop()
        longest = max(longest, distance)
        for other, length in paths[camp]:
            if other != previous:
                stack.append((other, camp, distance + length))
print(longest)
