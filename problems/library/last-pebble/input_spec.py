def describe(test):
    for _ in range(test.line(t=(1, 1000))):
        test.line(n=(1, 10**18), k=(1, 10**18))
