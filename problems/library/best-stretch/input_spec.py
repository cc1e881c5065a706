def describe(test):
    n = test.line(n=(1, 100_000))
    test.array("a", n, -(10**6), 10**6)
