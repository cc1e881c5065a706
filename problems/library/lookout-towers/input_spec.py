def describe(test):
    n = test.line(n=(1, 10))
    bogs = test.line(bogs=(0, n * n))
    places = set(test.array("places", bogs, 0, n * n - 1, distinct=True))
    moor = ["".join("#" if r * n + c in places else "." for c in range(n)) for r in range(n)]
    test.call("count_plans", moor)
