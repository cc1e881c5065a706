def cross(a, b, c):
    """Positive if c is to the left of the line from a to b, and 0 if it is on that line."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def half_fence(trees):
    """The corners from the first tree up to, but without, the last."""
    chain = []
    for tree in trees:
        while len(chain) >= 2 and cross(chain[-2], chain[-1], tree) <= 0:
            chain.pop()
        chain.append(tree)
    return chain[:-1]


trees = sorted({tuple(map(int, input().split())) for _ in range(int(input()))})
corners = (half_fence(trees) + half_fence(reversed(trees))) or trees
print(len(corners))
for x, y in corners:
    print(x, y)
