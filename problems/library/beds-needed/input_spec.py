def describe(test):
    bookings = []
    for _ in range(test.line(n=(0, 20_000))):
        arrives = test.line(arrives=(0, 10**9 - 1))
        bookings.append([arrives, arrives + test.line(stay=(1, 10**9 - arrives))])
    test.call("beds_needed", bookings)
