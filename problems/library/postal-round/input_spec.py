def describe(test):
    n, m = test.line(n=(2, 14), m=(0, 182), where=lambda n, m: m <= n * (n - 1))
    test.graph("roads", n, m, directed=True, weights=(1, 1000))
