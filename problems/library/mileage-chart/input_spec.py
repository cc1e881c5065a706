def describe(test):
    n, m, q = test.line(n=(2, 80), m=(0, 6000), q=(1, 20_000))
    for _ in range(m):
        test.line(a=(1, n), b=(1, n), d=(1, 1000), where=lambda a, b, d: a != b)
    for _ in range(q):
        test.line(s=(1, n), t=(1, n))
