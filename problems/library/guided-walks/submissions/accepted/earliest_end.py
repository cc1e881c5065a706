walks = []
for _ in range(int(input())):
    start, end = map(int, input().split())
    walks.append((end, start))  # The end goes first, so that sorting goes by it.
walks.sort()

joined = 0
free_from = 0
for end, start in walks:
    if start >= free_from:
        joined += 1
        free_from = end
print(joined)
