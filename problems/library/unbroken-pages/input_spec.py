def describe(test):
    n = test.line(n=(0, 30_000))
    test.call("longest_passage", test.array("pages", n, 1, 10**9))
