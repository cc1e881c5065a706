def leader(cabin):
    while parent[cabin] != cabin:
        parent[cabin] = parent[parent[cabin]]  # Shortens the way for next time.
        cabin = parent[cabin]
    return cabin


n, m = map(int, input().split())
cables = [tuple(map(int, input().split())) for _ in range(m)]
parent = list(range(n + 1))
laid = []
for a, b, cost in sorted(cables, key=lambda cable: cable[2]):
    a, b = leader(a), leader(b)
    if a != b:
        parent[a] = b
        laid.append(cost)
print(sum(laid) if len(laid) == n - 1 else "impossible")
