# Adds each shift to its houses one by one.
n, m = map(int, input().split())
totals = [0] * n
for _ in range(m):
    first, last, shovels = map(int, input().split())
    for house in range(first - 1, last):
        totals[house] += shovels
print(*totals)
