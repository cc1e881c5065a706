h, w = map(int, input().split())
water = set()  # The squares of water that no flood has reached yet.
for row in range(h):
    for column, square in enumerate(input()):
        if square == "~":
            water.add((row, column))

lakes = 0
while water:
    lakes += 1
    stack = [water.pop()]
    while stack:
        row, column = stack.pop()
        for near in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if near in water:
                water.remove(near)
                stack.append(near)
print(lakes)
