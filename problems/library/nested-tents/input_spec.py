def describe(test):
    test.string("plan", 1, 100_000, alphabet="()[]{}")
