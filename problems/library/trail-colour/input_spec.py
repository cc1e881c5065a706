def describe(test):
    test.line(s=(0, 100))
