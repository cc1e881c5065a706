from string import ascii_lowercase


def describe(test):
    # With few different letters, random words are often alike.
    n, letters = test.line(n=(0, 20_000), letters=(1, 26))
    words = [test.string("word", 1, 8, alphabet=ascii_lowercase[:letters]) for _ in range(n)]
    test.call("sign_piles", words)
