def describe(test):
    test.line(year=(1600, 9999))
    test.line(month=(1, 12))
