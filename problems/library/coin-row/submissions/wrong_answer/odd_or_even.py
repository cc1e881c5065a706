# Takes all the odd or all the even positions, which is not always best or even possible.
input()
coins = list(map(int, input().split()))
print(max(sum(coins[0::2]), sum(coins[1::2])))
