# One step north, east, south and west.
step_x = [0, 1, 0, -1]
step_y = [1, 0, -1, 0]

x = y = direction = 0
for _ in range(int(input())):
    turn, steps = input().split()
    if turn == "R":
        direction = (direction + 1) % 4
    elif turn == "L":
        direction = (direction - 1) % 4
    x += step_x[direction] * int(steps)
    y += step_y[direction] * int(steps)
print(x, y)
