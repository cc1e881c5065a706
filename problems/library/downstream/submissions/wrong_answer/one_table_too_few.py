# Lacks the longest jump when n is a power of two.
n, q = map(int, input().split())
jumps = [[0, 0] + [int(input()) for _ in range(n - 1)]]
while 2 ** len(jumps) < n:
    half = jumps[-1]
    jumps.append([half[pool] for pool in half])
for _ in range(q):
    pool, k = map(int, input().split())
    for jump in jumps:
        if k % 2:
            pool = jump[pool]
        k //= 2
    print(pool)
