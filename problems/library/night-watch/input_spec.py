def describe(test):
    n, _ = test.line(n=(1, 100), k=(0, 10**9))
    for _ in range(n):
        test.string("name", 1, 10)
