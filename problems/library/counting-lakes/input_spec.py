def describe(test):
    h, w = test.line(h=(1, 200), w=(1, 200))
    test.grid("map", h, w, "~.")
