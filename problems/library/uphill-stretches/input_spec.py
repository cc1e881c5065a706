def describe(test):
    n = test.line(n=(0, 200))
    test.call("climbs", test.array("heights", n, -100, 9000))
