def describe(test):
    for _ in range(test.line(q=(1, 20_000))):
        test.line(l=(1, 500_000), r=(1, 500_000), where=lambda **walk: walk["l"] <= walk["r"])
