# Assumes that there is one stream, which is enough for subtask 2.
n, q = map(int, input().split())
for _ in range(n - 1):
    input()
for _ in range(q):
    pool, k = map(int, input().split())
    print(max(0, pool - k))
