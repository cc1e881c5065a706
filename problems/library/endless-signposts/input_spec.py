def describe(test):
    n, _ = test.line(n=(1, 20_000), k=(0, 10**18))
    test.array("s", n, 1, n)
