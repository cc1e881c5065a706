def describe(test):
    n, _c = test.line(n=(1, 100), c=(1, 10_000))
    for _ in range(n):
        test.line(w=(1, 10_000), v=(1, 10**6))
