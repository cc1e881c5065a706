def describe(test):
    n = test.line(n=(1, 100))
    for _ in range(n):
        test.line(a=(1, 3), b=(1, 3), g=(1, 3), where=lambda a, b, g: a != b)
