def describe(test):
    n, m = test.line(n=(1, 30_000), m=(1, 30_000))
    for _ in range(m):
        test.line(l=(1, n), r=(1, n), w=(1, 10**6), where=lambda **shift: shift["l"] <= shift["r"])
