x, y = 0, 0
dx, dy = 0, 1  # One step in the direction that the hiker faces.
for _ in range(int(input())):
    turn, steps = input().split()
    if turn == "R":
        dx, dy = dy, -dx
    elif turn == "L":
        dx, dy = -dy, dx
    x += dx * int(steps)
    y += dy * int(steps)
print(x, y)
