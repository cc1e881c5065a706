from string import ascii_lowercase


def describe(test):
    alphabet = ascii_lowercase[: test.line(letters=(1, 26))]  # Few letters make many matches.
    old = test.string("old", 0, 300, alphabet)
    test.call("fewest_fixes", old, test.string("new", 0, 300, alphabet))
