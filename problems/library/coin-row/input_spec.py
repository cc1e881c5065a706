def describe(test):
    n = test.line(n=(1, 500))
    test.array("coins", n, 1, 10**6)
