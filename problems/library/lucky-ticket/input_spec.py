def describe(test):
    test.line(n=(1, 10**18))
