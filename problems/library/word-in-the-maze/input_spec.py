from string import ascii_lowercase


def describe(test):
    rows, columns, letters = test.line(rows=(1, 6), columns=(1, 6), letters=(1, 26))
    alphabet = ascii_lowercase[:letters]  # With few letters, a word is likely to have routes.
    maze = test.grid("maze", rows, columns, alphabet)
    test.call("count_routes", maze, test.string("word", 1, 8, alphabet))
