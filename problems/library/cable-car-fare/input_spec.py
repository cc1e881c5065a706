def describe(test):
    test.line(age=(0, 110))
    test.line(hour=(6, 21))
