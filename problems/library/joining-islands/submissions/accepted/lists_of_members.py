n, m = map(int, input().split())
group_of = {island: [island] for island in range(1, n + 1)}  # A group's islands share one list.
groups, largest = n, 1
for _ in range(m):
    a, b = map(int, input().split())
    if group_of[a] is not group_of[b]:
        shorter, longer = sorted([group_of[a], group_of[b]], key=len)
        for island in shorter:
            longer.append(island)
            group_of[island] = longer
        groups -= 1
        largest = max(largest, len(longer))
    print(groups, largest)
