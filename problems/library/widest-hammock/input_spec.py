def describe(test):
    n = test.line(n=(2, 30_000))
    test.call("best_hammock", test.array("posts", n, 1, 100_000))
