# Forgets that move 1 needs a stone from the first pile.
for _ in range(int(input())):
    _a, b, c = map(int, input().split())
    y = min(b, c // 2)
    x = (b - y) // 2
    print(3 * (x + y))
