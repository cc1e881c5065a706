def describe(test):
    n, k = test.line(n=(0, 30_000), k=(1, 30_000))
    arrivals = test.array("arrivals", n, 0, 10**9, ascending=True)
    durations = test.array("durations", n, 1, 10**6)
    test.call("finish_times", k, arrivals, durations)
