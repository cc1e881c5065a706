def describe(test):
    n = test.line(n=(1, 150))
    test.array("a", n, 1, 1000)
