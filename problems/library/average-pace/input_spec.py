def describe(test):
    n = test.line(n=(1, 100))
    test.array("minutes", n, 1, 120)
