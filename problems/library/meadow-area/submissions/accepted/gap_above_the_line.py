from fractions import Fraction

for _ in range(int(input())):
    ax, ay, bx, by, cx, cy = map(int, input().split())
    if ax == bx:  # The line runs north and south, so measure the gap to its west.
        gap = ax - cx
        width = abs(by - ay)
        is_left = (gap > 0) == (by > ay)
    else:
        slope = Fraction(by - ay, bx - ax)
        gap = cy - (ay + slope * (cx - ax))
        width = abs(bx - ax)
        is_left = (gap > 0) == (bx > ax)
    if gap == 0:
        print(0, "straight")
    else:
        print(abs(gap) * width, "left" if is_left else "right")
