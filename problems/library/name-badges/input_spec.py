from string import ascii_lowercase, ascii_uppercase


def describe(test):
    name = test.string("name", 1, 60, alphabet=ascii_lowercase + " " + ascii_uppercase)
    test.require(name == name.strip(), "the name must not begin or end with a space")
