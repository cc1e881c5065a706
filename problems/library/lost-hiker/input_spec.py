def describe(test):
    n = test.line(n=(1, 1000))
    for _ in range(n):
        test.line(turn=["L", "R", "S"], k=(0, 1000))
