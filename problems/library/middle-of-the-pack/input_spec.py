def describe(test):
    n = test.line(n=(0, 40_000))
    test.call("middle_times", test.array("times", n, 1, 100_000))
