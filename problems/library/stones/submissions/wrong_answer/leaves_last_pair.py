# Tests c > 2 instead of c >= 2, so the last two stones of the third pile are never taken.
for _ in range(int(input())):
    a, b, c = map(int, input().split())
    taken = 0
    while b >= 1 and c > 2:
        b, c, taken = b - 1, c - 2, taken + 3
    while a >= 1 and b >= 2:
        a, b, taken = a - 1, b - 2, taken + 3
    print(taken)
