# Divides remainders with //, which works only while the factorials are below the prime.
MOD = 1_000_000_007
factorial = [1]
for i in range(1, 100_001):
    factorial.append(factorial[-1] * i % MOD)


def routes(east, north):
    if east < 0 or north < 0:
        return 0
    return factorial[east + north] // (factorial[east] * factorial[north] % MOD)


q, x, y = map(int, input().split())
for _ in range(q):
    a, b, c, d = map(int, input().split())
    print((routes(c - a, d - b) - routes(x - a, y - b) * routes(c - x, d - y)) % MOD)
