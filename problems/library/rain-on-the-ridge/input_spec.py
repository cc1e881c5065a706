def describe(test):
    n = test.line(n=(0, 30_000))
    test.call("rain_held", test.array("heights", n, 0, 100_000))
