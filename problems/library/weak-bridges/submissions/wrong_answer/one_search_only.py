# Searches from farm 1 only, and misses the parts that cannot be reached from there.
n, m = map(int, input().split())
bridges = [[] for _ in range(n + 1)]
for number in range(1, m + 1):
    a, b = map(int, input().split())
    bridges[a].append((b, number))
    bridges[b].append((a, number))
depth = {}
order = []
stack = [(1, None, 0)]
while stack:
    farm, way_in, level = stack.pop()
    if farm not in depth:
        depth[farm] = level
        order.append((farm, way_in))
        for near, number in bridges[farm]:
            stack.append((near, number, level + 1))
low = depth.copy()
weak = []
for farm, way_in in reversed(order):
    for near, number in bridges[farm]:
        if number != way_in and low[near] < low[farm]:
            low[farm] = low[near]
    if way_in and low[farm] == depth[farm]:
        weak.append(way_in)
print(len(weak))
print(*sorted(weak))
