def describe(test):
    n, m = test.line(n=(1, 20_000), m=(1, 20_000))
    test.array("first", n, 1, 100_000)
    test.array("second", m, 1, 100_000)
