from string import ascii_letters, digits, punctuation


def describe(test):
    test.line(k=(0, 100))
    sign = test.string("sign", 1, 200, alphabet=ascii_letters + " " + digits + punctuation)
    test.require(sign == sign.strip(), "the sign must not begin or end with a space")
