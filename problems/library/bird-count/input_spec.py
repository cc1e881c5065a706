def describe(test):
    for _ in range(test.line(n=(1, 50_000))):
        test.string("name", 1, 10)
