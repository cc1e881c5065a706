def describe(test):
    n = test.line(n=(0, 30_000))
    test.call("largest_banner", test.array("heights", n, 0, 100_000))
