def describe(test):
    test.line(n=(0, 10**6))
    test.line(k=(1, 100))
