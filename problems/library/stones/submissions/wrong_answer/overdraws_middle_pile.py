# Never checks that the middle pile has enough stones for x uses of move 1.
for _ in range(int(input())):
    a, b, c = map(int, input().split())
    best = 0
    for x in range(a + 1):
        y = max(0, min(b - 2 * x, c // 2))
        best = max(best, 3 * (x + y))
    print(best)
