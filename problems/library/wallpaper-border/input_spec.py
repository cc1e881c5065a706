def describe(test):
    n = test.line(n=(1, 200_000))
    test.string("border", n, n)
