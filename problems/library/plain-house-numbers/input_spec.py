def describe(test):
    q, _ = test.line(q=(1, 5), k=(1, 30))
    for _ in range(q):
        test.line(l=(1, 10**18), r=(1, 10**18), where=lambda **ends: ends["l"] <= ends["r"])
