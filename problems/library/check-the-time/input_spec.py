from string import ascii_lowercase, digits

ALPHABET = f"{digits} .+-{ascii_lowercase}:"


def describe(test):
    # Random text is almost never near a time, so most kinds start from one.
    kind = test.line(kind=["time", "any-digits", "mistyped", "any-text"])
    if kind == "any-text":
        text = test.string("text", 0, 8, alphabet=ALPHABET)
    elif kind == "any-digits":
        text = "{:02}:{:02}".format(*test.line(left=(0, 99), right=(0, 99)))
    else:
        text = "{:02}:{:02}".format(*test.line(hour=(0, 23), minute=(0, 59)))
    if kind == "mistyped":
        at, dropped = test.line(at=(0, 5), dropped=(0, 1))
        text = text[:at] + test.string("typed", 0, 1, alphabet=ALPHABET) + text[at + dropped :]
    test.call("to_minutes", text)
