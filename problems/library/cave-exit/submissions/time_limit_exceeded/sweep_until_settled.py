# Sweeps the whole map until no distance improves, which a winding cave makes very slow.
h, w = map(int, input().split())
floor = [(r, c) for r in range(1, h + 1) for c, s in enumerate(input(), start=1) if s == "."]
distance = {tuple(map(int, input().split())): 0}
ladder = tuple(map(int, input().split()))
changed = True
while changed:
    changed = False
    for r, c in floor:
        for near in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if near in distance and distance[near] + 1 < distance.get((r, c), h * w):
                distance[r, c] = distance[near] + 1
                changed = True
print(distance.get(ladder, -1))
