def describe(test):
    # The interactor reads this: the summit's post and height, and a seed for the slopes.
    # With the seed 0, the two slopes are mirror images.
    n = test.line(n=(1, 10**6))
    test.line(summit=(1, n), height=(n, 10**9), seed=(0, 1000))
