def describe(test):
    n, m = test.line(n=(2, 20_000), m=(1, 30_000))
    for _ in range(m):
        test.line(a=(1, n), b=(1, n), where=lambda a, b: a != b)
