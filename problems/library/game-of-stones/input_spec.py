def describe(test):
    t = test.line(t=(1, 100))
    for _ in range(t):
        test.line(n=(1, 100))
