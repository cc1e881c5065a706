def describe(test):
    n = test.line(n=(2, 30_000))
    test.tree("paths", n, weights=(1, 10**6))
