def describe(test):
    # With few kinds, a random street often has everything that is wanted.
    n, m, kinds = test.line(n=(0, 30_000), m=(1, 30_000), kinds=(1, 30_000))
    shops = test.array("shops", n, 1, kinds)
    wanted = test.array("wanted", m, 1, kinds)
    test.call("shortest_errand", shops, wanted)
