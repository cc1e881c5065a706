# Picks the better kind of move and never mixes the two.
for _ in range(int(input())):
    a, b, c = map(int, input().split())
    print(3 * max(min(a, b // 2), min(b, c // 2)))
