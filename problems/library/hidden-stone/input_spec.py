def describe(test):
    # The interactor reads this. A stone from 1 to n stays where it is. With 0 or -1 the ranger
    # keeps it on the larger side of each guess; of two equal sides, 0 is the higher, -1 the lower.
    n = test.line(n=(1, 10**6))
    test.line(stone=(-1, n))
