# Takes away each bridge in turn, and searches for another way.
n, m = map(int, input().split())
ends = [tuple(map(int, input().split())) for _ in range(m)]
bridges = [[] for _ in range(n + 1)]
for number, (a, b) in enumerate(ends, start=1):
    bridges[a].append((b, number))
    bridges[b].append((a, number))
weak = []
for gone, (a, b) in enumerate(ends, start=1):
    seen = {a}
    stack = [a]
    while stack and b not in seen:
        for near, number in bridges[stack.pop()]:
            if number != gone and near not in seen:
                seen.add(near)
                stack.append(near)
    if b not in seen:
        weak.append(gone)
print(len(weak))
print(*weak)
