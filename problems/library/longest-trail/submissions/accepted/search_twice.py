import sys

n = int(sys.stdin.readline())
paths = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, length = map(int, sys.stdin.readline().split())
    paths[u].append((v, length))
    paths[v].append((u, length))


def distances_from(start):
    distance = {start: 0}
    stack = [start]
    while stack:
        camp = stack.pop()
        for other, length in paths[camp]:
            if other not in distance:
                distance[other] = distance[camp] + length
                stack.append(other)
    return distance


from_first = distances_from(1)
end = max(from_first, key=from_first.get)  # One end of a longest trail.
print(max(distances_from(end).values()))
