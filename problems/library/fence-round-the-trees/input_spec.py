def describe(test):
    for _ in range(test.line(n=(1, 10_000))):
        test.line(x=(-(10**9), 10**9), y=(-(10**9), 10**9))
