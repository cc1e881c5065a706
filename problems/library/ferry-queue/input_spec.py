def describe(test):
    n, c = test.line(n=(1, 50_000), c=(1, 10**6))
    test.array("w", n, 1, c)
