def describe(test):
    n = test.line(n=(1, 200))
    test.array("heights", n, 0, 3000)
