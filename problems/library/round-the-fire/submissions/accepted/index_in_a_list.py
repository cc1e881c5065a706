n, k = map(int, input().split())
circle = list(range(1, n + 1))
order = []
index = 0
while circle:
    index = (index + k - 1) % len(circle)
    order.append(circle.pop(index))
print(*order)
