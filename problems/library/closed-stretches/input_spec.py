def describe(test):
    notices = []
    for _ in range(test.line(n=(0, 20_000))):
        start = test.line(start=(0, 10**9 - 1))
        notices.append([start, start + test.line(length=(1, 10**9 - start))])
    test.call("closed_stretches", notices)
