# Removes one round of k + 1 pebbles at a time.
for _ in range(int(input())):
    n, k = map(int, input().split())
    while n > k:
        n -= k + 1
    print("first" if n > 0 else "second")
