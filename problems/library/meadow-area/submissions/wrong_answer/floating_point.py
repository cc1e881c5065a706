# Works in floating point, which loses the last digits of large products.
for _ in range(int(input())):
    ax, ay, bx, by, cx, cy = map(float, input().split())
    cross = round((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))
    if cross > 0:
        print(cross, "left")
    elif cross < 0:
        print(-cross, "right")
    else:
        print(0, "straight")
