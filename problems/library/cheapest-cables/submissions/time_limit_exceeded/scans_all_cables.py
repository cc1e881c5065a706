# Searches all the cables again for each cabin that it adds.
n, m = map(int, input().split())
cables = [tuple(map(int, input().split())) for _ in range(m)]
joined = {1}
total = 0
while offers := [(cost, a, b) for a, b, cost in cables if (a in joined) != (b in joined)]:
    cost, a, b = min(offers)
    joined.update([a, b])
    total += cost
print(total if len(joined) == n else "impossible")
