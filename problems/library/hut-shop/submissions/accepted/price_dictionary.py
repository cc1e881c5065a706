prices = {}
for _ in range(int(input())):
    item, price = input().split()
    prices[item] = int(price)

total = 0
for _ in range(int(input())):
    item, count = input().split()
    if item in prices:
        cost = prices[item] * int(count)
        print(item, cost)
        total += cost
    else:
        print(item, "not sold")
print("total", total)
