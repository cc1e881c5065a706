def describe(test):
    n = test.line(n=(1, 50_000))
    for _ in range(n):
        test.line(s=(0, 10**9 - 1), e=(1, 10**9), where=lambda s, e: s < e)
