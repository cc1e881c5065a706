def describe(test):
    n = test.line(n=(0, 40_000))
    test.call("splicing_cost", test.array("lengths", n, 1, 10_000))
