from heapq import heappop, heappush

n, m = map(int, input().split())
waiting = sorted((tuple(map(int, input().split())) for _ in range(m)), reverse=True)
under_way = []  # A heap, with the shift that ends first on top.
total = 0
totals = []
for house in range(1, n + 1):
    while waiting and waiting[-1][0] == house:
        _, last, shovels = waiting.pop()
        heappush(under_way, (last, shovels))
        total += shovels
    while under_way and under_way[0][0] < house:
        total -= heappop(under_way)[1]
    totals.append(total)
print(*totals)
