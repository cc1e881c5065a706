n = int(input())
piles = list(map(int, input().split()))
# cost[start][end] is the least work to make one pile of piles[start:end].
cost = [[0] * (n + 1) for _ in range(n)]
for length in range(2, n + 1):
    for start in range(n - length + 1):
        end = start + length
        parts = min(cost[start][cut] + cost[cut][end] for cut in range(start + 1, end))
        cost[start][end] = parts + sum(piles[start:end])
print(cost[0][n])
