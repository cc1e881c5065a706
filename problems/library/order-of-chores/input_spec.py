def describe(test):
    n, kind = test.line(n=(1, 20_000), kind=["any", "possible"])
    if kind == "any":
        m = test.line(m=(0, min(20_000, n * (n - 1))))
        rules = test.graph("rules", n, m, directed=True)
    else:  # Random rules seldom allow a plan, so these all follow one order.
        m = test.line(m=(0, min(20_000, n * (n - 1) // 2)))
        order = test.permutation("order", n)
        rules = [(order[min(e) - 1], order[max(e) - 1]) for e in test.graph("rules", n, m)]
    test.call("plan_chores", n, [(a - 1, b - 1) for a, b in rules])
