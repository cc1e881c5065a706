def describe(test):
    test.line(n=(0, 10_000))
