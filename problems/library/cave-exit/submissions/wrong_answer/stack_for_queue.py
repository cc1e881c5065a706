# Takes the newest square instead of the oldest, so the first way found may not be the shortest.
h, w = map(int, input().split())
floor = {(r, c) for r in range(1, h + 1) for c, s in enumerate(input(), start=1) if s == "."}
start = tuple(map(int, input().split()))
ladder = tuple(map(int, input().split()))
distance = {start: 0}
stack = [start]
while stack:
    r, c = stack.pop()
    for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if near in floor and near not in distance:
            distance[near] = distance[r, c] + 1
            stack.append(near)
print(distance.get(ladder, -1))
