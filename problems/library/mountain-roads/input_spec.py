def describe(test):
    n, m = test.line(n=(2, 20_000), m=(0, 40_000), where=lambda n, m: m <= n * (n - 1) // 2)
    test.graph("roads", n, m, weights=(1, 10**6))
