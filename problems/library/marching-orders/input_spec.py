def describe(test):
    test.call("marching_orders", test.string("band", 1, 11, alphabet="bcdf"))
