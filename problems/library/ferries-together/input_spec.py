def describe(test):
    n, _ = test.line(n=(1, 100), c=(1, 10**18))
    test.array("periods", n, 1, 10**6)
