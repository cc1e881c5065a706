def describe(test):
    town = (0, 50_000)
    q, _, _ = test.line(q=(1, 10_000), x=town, y=town)
    for _ in range(q):
        test.line(a=town, b=town, c=town, d=town, where=lambda a, b, c, d: a <= c and b <= d)
