def describe(test):
    days, gauges = test.line(d=(1, 20), g=(1, 20))
    for _ in range(days):
        test.array("rain", gauges, 0, 200)
