def top(farm):
    """The highest farm that can be reached from this one over bridges that are crossed out."""
    while merged[farm] != farm:
        merged[farm] = merged[merged[farm]]
        farm = merged[farm]
    return farm


n, m = map(int, input().split())
ends = {number: tuple(map(int, input().split())) for number in range(1, m + 1)}
bridges = [[] for _ in range(n + 1)]
for number, (a, b) in ends.items():
    bridges[a].append((b, number))
    bridges[b].append((a, number))

depth, parent, way_in = {}, {}, {}
for start in range(1, n + 1):
    if start not in depth:
        depth[start] = 0
        queue = [start]
        for farm in queue:
            for near, number in bridges[farm]:
                if near not in depth:
                    depth[near], parent[near], way_in[near] = depth[farm] + 1, farm, number
                    queue.append(near)

weak = set(way_in.values())
merged = list(range(n + 1))
for number in ends.keys() - weak:
    a, b = map(top, ends[number])
    while a != b:
        if depth[a] < depth[b]:
            a, b = b, a
        weak.remove(way_in[a])
        merged[a] = parent[a]
        a = top(a)
print(len(weak))
print(*sorted(weak))
