# Walks first and turns afterwards.
x, y = 0, 0
dx, dy = 0, 1
for _ in range(int(input())):
    turn, steps = input().split()
    x += dx * int(steps)
    y += dy * int(steps)
    if turn == "R":
        dx, dy = dy, -dx
    elif turn == "L":
        dx, dy = -dy, dx
print(x, y)
