# Lets both moves use the whole middle pile.
for _ in range(int(input())):
    a, b, c = map(int, input().split())
    y = min(b, c // 2)
    x = min(a, b // 2)
    print(3 * (x + y))
