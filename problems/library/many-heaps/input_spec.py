def describe(test):
    n = test.line(n=(1, 30_000))
    test.array("heaps", n, 1, 10**9)
