def leader(island):
    while parent[island] != island:
        island = parent[island]
    return island


n, m = map(int, input().split())
parent = list(range(n + 1))
size = [1] * (n + 1)  # Kept up to date for leaders only.
groups, largest = n, 1
for _ in range(m):
    a, b = (leader(int(word)) for word in input().split())
    if a != b:
        if size[a] < size[b]:
            a, b = b, a
        parent[b] = a
        size[a] += size[b]
        groups -= 1
        largest = max(largest, size[a])
    print(groups, largest)
