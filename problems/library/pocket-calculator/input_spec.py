def describe(test):
    n = test.line(n=(1, 100))
    entries = []
    pile = 0
    for at in range(1, n + 1):
        entries.append(str(test.line(number=(-1000, 1000))))
        pile += 1
        # Each sign shortens the pile by one, and the last signs must leave just one value.
        signs = test.line(signs=(0, pile - 1)) if at < n else pile - 1
        entries += [test.line(sign=["+", "-", "*", "/"]) for _ in range(signs)]
        pile -= signs
    test.call("calculate", " ".join(entries))
