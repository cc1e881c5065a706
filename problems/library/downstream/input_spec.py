def describe(test):
    n, q = test.line(n=(1, 20_000), q=(1, 20_000))
    for pool in range(2, n + 1):
        test.line(p=(1, pool - 1))
    for _ in range(q):
        test.line(s=(1, n), k=(0, n))
