# Drops the upper rocks first, so they stop on rocks that have yet to fall.
rows, columns = map(int, input().split())
grid = [list(input()) for _ in range(rows)]
for row in range(rows - 1):
    for column in range(columns):
        if grid[row][column] == "o" and grid[row + 1][column] == ".":
            grid[row][column] = "."
            grid[row + 1][column] = "o"
for line in grid:
    print("".join(line))
