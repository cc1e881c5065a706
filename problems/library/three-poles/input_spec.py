def describe(test):
    test.line(a=(1, 1000))
    test.line(b=(1, 1000))
    test.line(c=(1, 1000))
