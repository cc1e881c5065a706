def describe(test):
    n = test.line(n=(0, 30_000))
    test.call("longest_show", test.array("birds", n, 1, 10**6))
