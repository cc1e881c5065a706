def describe(test):
    # The interactor reads this. A coin from 1 to n is heavy from the start. With 0, -1 or -2 the
    # judge keeps the largest group of suspects, and prefers the table, the left or the right pan.
    n = test.line(n=(1, 2000))
    test.line(heavy=(-2, n))
