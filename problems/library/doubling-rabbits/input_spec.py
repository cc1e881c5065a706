def describe(test):
    k, _ = test.line(k=(1, 8), n=(1, 10**18))
    test.array("c", k, 0, 10**9)
    test.array("r", k, 0, 10**9)
