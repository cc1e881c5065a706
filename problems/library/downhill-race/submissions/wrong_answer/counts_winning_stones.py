# Marks camps only as winning or losing, and assumes that two winning stones always cancel.
n, m = map(int, input().split())
paths = [tuple(map(int, input().split())) for _ in range(m)]
wins = [False] * (n + 1)
for u, v in sorted(paths, reverse=True):
    if not wins[v]:
        wins[u] = True
for _ in range(int(input())):
    input()
    count = sum(wins[camp] for camp in map(int, input().split()))
    print("first" if count % 2 == 1 else "second")
