from string import ascii_letters


def describe(test):
    test.string("name", 1, 20, alphabet=ascii_letters)
    place = test.string("place", 1, 30, alphabet=ascii_letters + " ")
    test.require(place == place.strip(), "the place must not begin or end with a space")
    test.require("  " not in place, "the place must have only one space between words")
