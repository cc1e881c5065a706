# Uses the largest number below plus one, instead of the smallest missing number.
n, m = map(int, input().split())
paths = [tuple(map(int, input().split())) for _ in range(m)]
number = [0] * (n + 1)
for u, v in sorted(paths, reverse=True):
    number[u] = max(number[u], number[v] + 1)
for _ in range(int(input())):
    input()
    total = 0
    for camp in map(int, input().split()):
        total ^= number[camp]
    print("first" if total else "second")
