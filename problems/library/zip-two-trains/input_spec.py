def describe(test):
    n, m = test.line(n=(0, 20_000), m=(0, 20_000))
    a = test.array("a", n, 1, 100_000, ascending=True)
    b = test.array("b", m, 1, 100_000, ascending=True)
    test.code(f'names(zip_trains(train("A", {a}), train("B", {b})))')
