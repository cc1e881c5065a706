MOD = 1_000_000_007

q, x, y = map(int, input().split())
deliveries = [tuple(map(int, input().split())) for _ in range(q)]
most_moves = max(x + y, *(c + d for _, _, c, d in deliveries))

factorial = [1]
for i in range(1, most_moves + 1):
    factorial.append(factorial[-1] * i % MOD)
inverse = [pow(factorial[-1], -1, MOD)]  # The inverses of the factorials, found from the top down.
for i in range(most_moves, 0, -1):
    inverse.append(inverse[-1] * i % MOD)
inverse.reverse()


def routes(east, north):
    if east < 0 or north < 0:
        return 0
    return factorial[east + north] * inverse[east] * inverse[north] % MOD


for a, b, c, d in deliveries:
    through_hole = routes(x - a, y - b) * routes(c - x, d - y)
    print((routes(c - a, d - b) - through_hole) % MOD)
