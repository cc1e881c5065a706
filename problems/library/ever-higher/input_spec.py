def describe(test):
    n = test.line(n=(1, 50_000))
    test.array("h", n, 1, 10**9)
