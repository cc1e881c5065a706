def describe(test):
    n = test.line(n=(1, 40_000))
    test.array("t", n, 1, 10**9)
