# Moves each boat minute by minute, which is enough for subtask 1.
n, q = map(int, input().split())
below = [0, 0] + [int(input()) for _ in range(n - 1)]
for _ in range(q):
    pool, k = map(int, input().split())
    for _ in range(k):
        pool = below[pool]
    print(pool)
