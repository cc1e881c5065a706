# Lets both players take the larger end, without looking at what it uncovers.
n = int(input())
coins = list(map(int, input().split()))
total = 0
for turn in range(n):
    coin = coins.pop(0) if coins[0] >= coins[-1] else coins.pop()
    if turn % 2 == 0:
        total += coin
print(total)
