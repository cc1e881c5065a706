def describe(test):
    test.line(n=(2, 10**9))
