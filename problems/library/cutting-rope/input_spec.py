def describe(test):
    n, _k = test.line(n=(1, 20_000), k=(1, 10**9))
    test.array("a", n, 1, 10**9)
