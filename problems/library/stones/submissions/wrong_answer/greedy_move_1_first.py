# Makes move 1 first, which spends two middle stones where one would do.
for _ in range(int(input())):
    a, b, c = map(int, input().split())
    x = min(a, b // 2)
    y = min(b - 2 * x, c // 2)
    print(3 * (x + y))
