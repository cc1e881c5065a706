def describe(test):
    n, m = test.line(n=(1, 20_000), m=(0, 30_000), where=lambda n, m: m <= n * (n - 1) // 2)
    test.graph("cables", n, m, weights=(1, 10**6))
