n, q = map(int, input().split())
upstream = [[] for _ in range(n + 1)]
for pool in range(2, n + 1):
    upstream[int(input())].append(pool)
boats = [[] for _ in range(n + 1)]
for number in range(q):
    pool, k = map(int, input().split())
    boats[pool].append((number, k))

answers = [0] * q
path = [0] * n  # Up to path[depth]: the pools from pool 1 to the current one.
stack = [(1, 0)]
while stack:
    pool, depth = stack.pop()
    path[depth] = pool
    for number, k in boats[pool]:
        if k <= depth:
            answers[number] = path[depth - k]
    for above in upstream[pool]:
        stack.append((above, depth + 1))
print("\n".join(map(str, answers)))
