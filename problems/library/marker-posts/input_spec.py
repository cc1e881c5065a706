def describe(test):
    test.line(n=(1, 1000))
    test.line(k=(1, 1000))
