def describe(test):
    test.string("route", 1, 1000, alphabet="NESW")
