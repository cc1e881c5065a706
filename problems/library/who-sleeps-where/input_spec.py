def describe(test):
    for _ in range(test.line(n=(1, 200))):
        test.string("name", 1, 10)
        test.line(room=(1, 500))
