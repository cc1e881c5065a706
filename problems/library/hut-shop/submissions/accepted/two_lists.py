items = []
prices = []  # prices[i] is the price of items[i].
for _ in range(int(input())):
    item, price = input().split()
    items.append(item)
    prices.append(int(price))

costs = []
for _ in range(int(input())):
    item, count = input().split()
    if item in items:
        costs.append(prices[items.index(item)] * int(count))
        print(item, costs[-1])
    else:
        print(item, "not sold")
print("total", sum(costs))
