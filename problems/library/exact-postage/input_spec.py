def describe(test):
    n, amount = test.line(n=(1, 12), amount=(0, 10_000))
    test.call("fewest_stamps", test.array("values", n, 1, 10_000, distinct=True), amount)
