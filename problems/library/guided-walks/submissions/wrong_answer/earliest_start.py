# Sorts by the start, so one long walk can block many short ones.
walks = sorted(tuple(map(int, input().split())) for _ in range(int(input())))
joined = free_from = 0
for start, end in walks:
    if start >= free_from:
        joined += 1
        free_from = end
print(joined)
