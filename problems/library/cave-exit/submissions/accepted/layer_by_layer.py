h, w = map(int, input().split())
cave = [input() for _ in range(h)]
start = tuple(int(word) - 1 for word in input().split())
ladder = tuple(int(word) - 1 for word in input().split())

unseen = {(r, c) for r in range(h) for c in range(w) if cave[r][c] == "."}
layer = {start}  # The squares that are exactly `steps` steps away.
steps = 0
while layer and ladder not in layer:
    unseen -= layer
    neighbours = set()
    for r, c in layer:
        neighbours.update([(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])
    layer = neighbours & unseen
    steps += 1
print(steps if layer else -1)
