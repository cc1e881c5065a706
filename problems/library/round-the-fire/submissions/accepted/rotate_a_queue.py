from collections import deque

n, k = map(int, input().split())
circle = deque(range(1, n + 1))
order = []
while circle:
    passed = (k - 1) % len(circle)
    circle.rotate(-passed)  # Moves that many campers from the front to the back.
    order.append(circle.popleft())
print(*order)
