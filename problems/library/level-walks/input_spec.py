def describe(test):
    n, k = test.line(n=(0, 30_000), k=(-(10**6), 10**6))
    test.call("count_walks", test.array("gains", n, -1000, 1000), k)
