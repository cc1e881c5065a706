h, w = map(int, input().split())
grid = [input() for _ in range(h)]
parent = list(range(h * w))  # The square in row r and column c has the number r * w + c.


def leader(square):
    while parent[square] != square:
        parent[square] = parent[parent[square]]  # Shorten the way for next time.
        square = parent[square]
    return square


lakes = 0
for row in range(h):
    for column in range(w):
        if grid[row][column] != "~":
            continue
        lakes += 1
        for r, c in (row - 1, column), (row, column - 1):
            if r >= 0 and c >= 0 and grid[r][c] == "~":
                mine, other = leader(row * w + column), leader(r * w + c)
                if mine != other:
                    parent[mine] = other
                    lakes -= 1
print(lakes)
