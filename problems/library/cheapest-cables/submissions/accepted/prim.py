from heapq import heappop, heappush

n, m = map(int, input().split())
cables = [[] for _ in range(n + 1)]
for _ in range(m):
    a, b, cost = map(int, input().split())
    cables[a].append((cost, b))
    cables[b].append((cost, a))

joined = set()
offers = [(0, 1)]  # The cost of a cable out of the network, and the cabin that it leads to.
total = 0
while offers:
    cost, cabin = heappop(offers)
    if cabin not in joined:
        joined.add(cabin)
        total += cost
        for price, near in cables[cabin]:
            if near not in joined:
                heappush(offers, (price, near))
print(total if len(joined) == n else "impossible")
