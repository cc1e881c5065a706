def describe(test):
    n, _ = test.line(n=(1, 34), c=(1, 10**11))
    test.array("weights", n, 1, 10**9)
