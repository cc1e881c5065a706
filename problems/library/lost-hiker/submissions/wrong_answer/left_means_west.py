# Takes left for west and right for east, whichever way the hiker faces.
x, y = 0, 0
dx, dy = 0, 1
for _ in range(int(input())):
    turn, steps = input().split()
    if turn == "R":
        dx, dy = 1, 0
    elif turn == "L":
        dx, dy = -1, 0
    x += dx * int(steps)
    y += dy * int(steps)
print(x, y)
