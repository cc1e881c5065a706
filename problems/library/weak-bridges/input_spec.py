def describe(test):
    n, m = test.line(n=(2, 10_000), m=(0, 15_000))
    for _ in range(m):
        test.line(a=(1, n), b=(1, n), where=lambda a, b: a != b)
