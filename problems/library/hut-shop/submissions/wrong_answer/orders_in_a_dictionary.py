# Keeps the orders in a dictionary, so a second order of an item replaces the first.
prices = dict(input().split() for _ in range(int(input())))
orders = dict(input().split() for _ in range(int(input())))
total = 0
for item, count in orders.items():
    if item in prices:
        cost = int(prices[item]) * int(count)
        print(item, cost)
        total += cost
    else:
        print(item, "not sold")
print("total", total)
