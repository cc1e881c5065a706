def describe(test):
    n = test.line(n=(1, 40_000))
    k = test.line(k=(1, n))
    test.call("screen_values", test.array("speeds", n, 0, 100_000), k)
