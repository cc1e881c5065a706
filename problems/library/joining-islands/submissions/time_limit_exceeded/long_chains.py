# Ignores the sizes when joining, so the way to a leader can grow very long.
def leader(island):
    while parent[island] != island:
        island = parent[island]
    return island


n, m = map(int, input().split())
parent = list(range(n + 1))
size = [1] * (n + 1)
groups, largest = n, 1
for _ in range(m):
    a, b = (leader(int(word)) for word in input().split())
    if a != b:
        parent[b] = a
        size[a] += size[b]
        groups -= 1
        largest = max(largest, size[a])
    print(groups, largest)
