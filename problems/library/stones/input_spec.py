def describe(test):
    t = test.line(t=(1, 100))
    for _ in range(t):
        test.line(a=(0, 100), b=(0, 100), c=(0, 100))
