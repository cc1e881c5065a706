n = int(input())
paths = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b, length = map(int, input().split())
    paths[a].append((b, length))
    paths[b].append((a, length))

order = [(1, None, None)]  # A hut, its parent and the length between them. Parents come first.
for hut, parent, _ in order:
    order.extend((near, hut, length) for near, length in paths[hut] if near != parent)

size = [1] * (n + 1)
total = {1: 0}
for hut, parent, length in reversed(order[1:]):
    size[parent] += size[hut]
    total[1] += length * size[hut]
for hut, parent, length in order[1:]:
    total[hut] = total[parent] + length * (n - 2 * size[hut])
print(*(total[hut] for hut in range(1, n + 1)))
