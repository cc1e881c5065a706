# Moves round the circle one word at a time.
n, k = map(int, input().split())
circle = list(range(1, n + 1))
order = []
index = 0
while circle:
    index %= len(circle)
    for _ in range(k - 1):
        index = (index + 1) % len(circle)
    order.append(circle.pop(index))
print(*order)
