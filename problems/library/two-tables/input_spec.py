def describe(test):
    n = test.line(n=(1, 10_000))
    m = test.line(m=(0, min(10_000, n * (n - 1) // 2)))
    quarrels = [(a - 1, b - 1) for a, b in test.graph("quarrels", n, m)]
    # Random quarrels seldom allow a seating, so some inputs keep only those that fit one.
    if test.line(kind=["any", "possible"]) == "possible":
        tables = test.string("tables", n, n, alphabet="AB")
        quarrels = [(a, b) for a, b in quarrels if tables[a] != tables[b]]
    test.call("seat_guests", n, quarrels)
