# Tests the price instead of the key, so a free item seems not to be sold.
prices = dict(input().split() for _ in range(int(input())))
total = 0
for _ in range(int(input())):
    item, count = input().split()
    cost = int(prices.get(item, 0)) * int(count)
    print(item, cost if cost else "not sold")
    total += cost
print("total", total)
