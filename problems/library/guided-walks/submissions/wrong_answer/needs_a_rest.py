# Refuses a walk that starts exactly when the last one ends.
walks = [tuple(map(int, input().split())) for _ in range(int(input()))]
joined, last_end = 0, -1
for start, end in sorted(walks, key=lambda walk: walk[1]):
    if start > last_end:
        joined += 1
        last_end = end
print(joined)
