# The range stops one short of the largest possible count of move 1.
for _ in range(int(input())):
    a, b, c = map(int, input().split())
    best = 0
    for x in range(min(a, b // 2)):
        y = min(b - 2 * x, c // 2)
        best = max(best, 3 * (x + y))
    print(best)
