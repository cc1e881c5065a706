def describe(test):
    n = test.line(n=(1, 10_000))
    test.tree("paths", n, weights=(1, 1000))
