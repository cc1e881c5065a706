for _ in range(int(input())):
    a, b, c = map(int, input().split())
    y = min(b, c // 2)  # Move 2 goes first: it uses less of the middle pile.
    x = min(a, (b - y) // 2)
    print(3 * (x + y))
