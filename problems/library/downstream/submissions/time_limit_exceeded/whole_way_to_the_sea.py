# Lists the whole way to the sea again for each boat.
n, q = map(int, input().split())
below = [0, 0] + [int(input()) for _ in range(n - 1)]
for _ in range(q):
    pool, k = map(int, input().split())
    way = []
    while pool:
        way.append(pool)
        pool = below[pool]
    print(way[k] if k < len(way) else 0)
