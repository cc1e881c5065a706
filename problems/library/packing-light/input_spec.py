def describe(test):
    n, _ = test.line(n=(1, 50_000), c=(1, 10**9))
    test.array("w", n, 1, 10**9)
