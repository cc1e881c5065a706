n = int(input())
coins = list(map(int, input().split()))

# lead[i] is the first player's best lead in the stretch of the current length that starts at i.
lead = coins
for length in range(2, n + 1):
    longer = []
    for i in range(n - length + 1):
        take_left = coins[i] - lead[i + 1]
        take_right = coins[i + length - 1] - lead[i]
        longer.append(max(take_left, take_right))
    lead = longer
print((sum(coins) + lead[0]) // 2)
