n, q = map(int, input().split())
size = 2 ** n.bit_length()
# Pole i is node size + i. Each node below size holds the larger of its two children.
tree = [0] * (2 * size)
for pole, depth in enumerate(input().split(), start=1):
    tree[size + pole] = int(depth)
for node in reversed(range(1, size)):
    tree[node] = max(tree[2 * node], tree[2 * node + 1])

for _ in range(q):
    pole, depth, first, last = map(int, input().split())
    node = size + pole
    tree[node] = depth
    while node > 1:
        node //= 2
        tree[node] = max(tree[2 * node], tree[2 * node + 1])

    left, right = size + first, size + last
    parts = []
    while left <= right:
        parts += tree[left], tree[right]
        left, right = (left + 1) // 2, (right - 1) // 2
    print(max(parts))
