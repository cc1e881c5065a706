def describe(test):
    n = test.line(n=(1, 16))
    test.array("w", n, 1, 10**9)
