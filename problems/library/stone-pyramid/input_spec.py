def describe(test):
    test.line(n=(1, 30))
