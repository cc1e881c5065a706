def describe(test):
    r, c = test.line(r=(1, 100), c=(1, 100))
    test.grid("cliff", r, c, "o#.")
