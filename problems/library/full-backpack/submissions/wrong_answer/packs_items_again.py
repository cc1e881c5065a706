# Updates the list upwards, so one item can be packed many times.
n, capacity = map(int, input().split())
best = [0] * (capacity + 1)
for _ in range(n):
    weight, value = map(int, input().split())
    for x in range(weight, capacity + 1):
        best[x] = max(best[x], best[x - weight] + value)
print(best[capacity])
