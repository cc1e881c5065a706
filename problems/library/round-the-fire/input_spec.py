def describe(test):
    test.line(n=(1, 5000), k=(1, 10**9))
