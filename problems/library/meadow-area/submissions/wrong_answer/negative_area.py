# Prints the cross product as the area, even when it is negative.
for _ in range(int(input())):
    ax, ay, bx, by, cx, cy = map(int, input().split())
    cross = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    if cross > 0:
        print(cross, "left")
    elif cross < 0:
        print(cross, "right")
    else:
        print(0, "straight")
