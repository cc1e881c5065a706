def describe(test):
    n, m = test.line(n=(1, 20_000), m=(1, 20_000))
    buses = test.array("buses", n, 0, 10**9, ascending=True)
    trains = test.array("trains", m, 0, 10**9, ascending=True)
    test.call("shortest_change", buses, trains)
