# Also joins squares that touch only at a corner.
h, w = map(int, input().split())
water = {(r, c) for r in range(h) for c, square in enumerate(input()) if square == "~"}
lakes = 0
while water:
    lakes += 1
    stack = [water.pop()]
    while stack:
        row, column = stack.pop()
        for r in range(row - 1, row + 2):
            for c in range(column - 1, column + 2):
                if (r, c) in water:
                    water.remove((r, c))
                    stack.append((r, c))
print(lakes)
