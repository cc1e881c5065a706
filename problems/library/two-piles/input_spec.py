def describe(test):
    test.line(a=(0, 10**6), b=(0, 10**6))
