n, capacity = map(int, input().split())
best = [0] * (capacity + 1)  # best[x] is the largest value that weighs at most x.
for _ in range(n):
    weight, value = map(int, input().split())
    # Going down means that best[x - weight] does not include this item yet.
    for x in range(capacity, weight - 1, -1):
        if best[x - weight] + value > best[x]:
            best[x] = best[x - weight] + value
print(best[capacity])
