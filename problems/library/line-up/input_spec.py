def describe(test):
    # The interactor reads this. With `fixed`, the order is the true one, fastest first. With
    # `changing`, the judge picks replies that tell little, and uses the order only to break ties.
    n, _ = test.line(n=(1, 100), speeds=["fixed", "changing"])
    test.permutation("order", n)
