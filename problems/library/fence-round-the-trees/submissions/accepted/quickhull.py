def cross(a, b, c):
    """Positive if c is to the left of the line from a to b, and 0 if it is on that line."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def corners_between(a, b, trees):
    """The corners that come after corner a and before corner b."""
    outside = [tree for tree in trees if cross(a, b, tree) < 0]
    if not outside:
        return []
    # Of several that are equally far, the smallest is at one end of their row.
    _, farthest = min((cross(a, b, tree), tree) for tree in outside)
    before = corners_between(a, farthest, outside)
    after = corners_between(farthest, b, outside)
    return [*before, farthest, *after]


trees = [tuple(map(int, input().split())) for _ in range(int(input()))]
first, last = min(trees), max(trees)
corners = [first]
if last != first:
    corners += [*corners_between(first, last, trees), last, *corners_between(last, first, trees)]
print(len(corners))
for x, y in corners:
    print(x, y)
