def describe(test):
    n = test.line(n=(1, 100))
    test.array("heights", n, -400, 8000)
