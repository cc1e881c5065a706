def describe(test):
    n, _ = test.line(n=(1, 50_000), t=(2, 2 * 10**9))
    test.array("w", n, 1, 10**9)
