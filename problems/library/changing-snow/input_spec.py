def describe(test):
    n, q = test.line(n=(1, 100_000), q=(1, 8000))
    test.array("depth", n, 0, 10**6)
    for _ in range(q):
        test.line(i=(1, n), d=(0, 10**6), l=(1, n), r=(1, n), where=lambda **x: x["l"] <= x["r"])
