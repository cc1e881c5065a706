from string import ascii_letters


def describe(test):
    shout = test.string("shout", 1, 200, alphabet=ascii_letters + " .,!?")
    test.require(any(c.isalpha() for c in shout), "the shout must hold a letter")
    test.require(shout == shout.strip(), "the shout must not begin or end with a space")
