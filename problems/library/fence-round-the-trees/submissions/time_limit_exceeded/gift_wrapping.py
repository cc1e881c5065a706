# Looks at all the trees to find each next corner, which is slow when there are many corners.
def cross(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


trees = [tuple(map(int, input().split())) for _ in range(int(input()))]
corners = [min(trees)]
while True:
    here = best = corners[-1]
    for tree in trees:
        turn = cross(here, best, tree)
        if turn < 0 or (turn == 0 and distance(here, tree) > distance(here, best)):
            best = tree
    if best == corners[0]:
        break
    corners.append(best)
print(len(corners))
for x, y in corners:
    print(x, y)
