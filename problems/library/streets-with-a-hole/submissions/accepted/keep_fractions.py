MOD = 1_000_000_007

q, x, y = map(int, input().split())
deliveries = [tuple(map(int, input().split())) for _ in range(q)]
factorial = [1]
for i in range(1, max(c - a + d - b for a, b, c, d in deliveries) + 1):
    factorial.append(factorial[-1] * i % MOD)


def fraction(*legs):
    """The number of routes made of these legs, as a numerator and a denominator."""
    top = bottom = 1
    for east, north in legs:
        top = top * factorial[east + north] % MOD
        bottom = bottom * factorial[east] * factorial[north] % MOD
    return top, bottom


for a, b, c, d in deliveries:
    top, bottom = fraction((c - a, d - b))
    if a <= x <= c and b <= y <= d:
        bad_top, bad_bottom = fraction((x - a, y - b), (c - x, d - y))
        top, bottom = top * bad_bottom - bad_top * bottom, bottom * bad_bottom
    print(top * pow(bottom, MOD - 2, MOD) % MOD)
