# Works out the turns in floating point, which takes a very slight turn for none.
def cross(a, b, c):
    return float(b[0] - a[0]) * (c[1] - a[1]) - float(b[1] - a[1]) * (c[0] - a[0])


def half_fence(trees):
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
