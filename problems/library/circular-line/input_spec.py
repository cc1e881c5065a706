def describe(test):
    n = test.line(n=(0, 40_000))
    zones = test.array("zones", n, 1, 9)
    back_to = test.line(back_to=(0, n))  # 0 stands for a line that ends.
    test.code(f"measure_line(tram_line({zones}, {back_to or None}))")
