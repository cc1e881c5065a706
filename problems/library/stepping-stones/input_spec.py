def describe(test):
    n = test.line(n=(1, 100_000))
    test.string("stones", n, n, alphabet="o.")
