def describe(test):
    n = test.line(n=(1, 500))
    loads = test.array("loads", n, 0, 99)
    first = test.line(first=(1, n))
    last = test.line(last=(first, n))
    test.code(f"loads(turn(train({loads}), {first}, {last}))")
