def describe(test):
    n = test.line(n=(0, 30_000))
    test.call("waits_for_warmth", test.array("log", n, -5000, 5000))
