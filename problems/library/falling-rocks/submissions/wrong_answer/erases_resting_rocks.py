# Clears the old cell last, which erases a rock that did not move.
rows, columns = map(int, input().split())
grid = [list(input()) for _ in range(rows)]
for column in range(columns):
    landing = rows - 1
    for row in reversed(range(rows)):
        if grid[row][column] == "#":
            landing = row - 1
        elif grid[row][column] == "o":
            grid[landing][column] = "o"
            grid[row][column] = "."
            landing -= 1
for line in grid:
    print("".join(line))
