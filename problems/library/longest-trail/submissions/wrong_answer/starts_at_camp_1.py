# Searches only once, as if the longest trail had to start at camp 1.
n = int(input())
paths = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, length = map(int, input().split())
    paths[u].append((v, length))
    paths[v].append((u, length))
longest = 0
stack = [(1, 0, 0)]
while stack:
    camp, previous, distance = stack.pop()
    longest = max(longest, distance)
    for other, length in paths[camp]:
        if other != previous:
            stack.append((other, camp, distance + length))
print(longest)
