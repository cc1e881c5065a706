def describe(test):
    n, m = test.line(n=(2, 20_000), m=(0, 40_000))
    for _ in range(m):
        test.line(u=(1, n - 1), v=(2, n), where=lambda u, v: u < v)
    for _ in range(test.line(q=(1, 1000))):
        k = test.line(k=(1, 20))
        test.array("stones", k, 1, n)
