from string import ascii_lowercase, digits


def describe(test):
    notes = []
    for _ in range(test.line(n=(0, 100))):
        # Random text is seldom a number, so numbers are also drawn as such.
        if test.line(kind=["number", "text"]) == "number":
            notes.append(str(test.line(number=(-99_999, 999_999))))
        else:
            notes.append(test.string("note", 0, 6, alphabet=f"{digits} +-.{ascii_lowercase}?"))
    test.call("read_notes", notes)
