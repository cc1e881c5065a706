def describe(test):
    test.line(d=(0, 10_000))
    test.line(w=(1, 100))
