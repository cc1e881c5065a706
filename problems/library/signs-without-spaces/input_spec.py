from string import ascii_lowercase


def describe(test):
    # With few letters and short words, a sign is likely to have readings.
    n, longest, letters = test.line(n=(0, 5000), longest=(1, 10), letters=(1, 26))
    alphabet = ascii_lowercase[:letters]
    words = list(dict.fromkeys(test.string("word", 1, longest, alphabet) for _ in range(n)))
    test.call("count_readings", test.string("sign", 1, 20_000, alphabet), words)
