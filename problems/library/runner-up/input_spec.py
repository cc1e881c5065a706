def describe(test):
    n = test.line(n=(1, 100))
    test.array("scores", n, -100, 100)
