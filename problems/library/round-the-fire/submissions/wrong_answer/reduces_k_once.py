# Drops the whole laps once, at the start, although the circle shrinks.
n, k = map(int, input().split())
passed = (k - 1) % n
circle = list(range(1, n + 1))
order = []
index = 0
while circle:
    index = (index + passed) % len(circle)
    order.append(circle.pop(index))
print(*order)
