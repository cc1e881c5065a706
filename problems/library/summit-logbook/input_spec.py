from string import ascii_letters, digits


def describe(test):
    # A line past the end of the file reads as empty, so this allows shorter files too.
    for _ in range(30):
        test.string("line", 0, 60, alphabet=ascii_letters + digits + "., #")
