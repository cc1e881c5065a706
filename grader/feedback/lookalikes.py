"""Finds characters in which two texts differ though they look the same on a page."""

import unicodedata
from itertools import zip_longest

COMPARED_CHARACTERS = 10_000
NAMED_CHARACTERS = 3


def lookalikes_in(ours: str, theirs: str) -> tuple[str, str] | None:
    """Names the characters at the first difference, or returns None unless they look alike."""
    pairs = enumerate(zip_longest(ours[:COMPARED_CHARACTERS], theirs[:COMPARED_CHARACTERS]))
    start = next((at for at, (one, other) in pairs if one != other), 0)
    lengths = range(NAMED_CHARACTERS + 1)
    for one, other in sorted(((i, j) for i in lengths for j in lengths), key=sum)[1:]:
        given, wanted = ours[start : start + one], theirs[start : start + other]
        if given != wanted and as_seen(given) == as_seen(wanted):
            return described(given), described(wanted)
    return None


def as_seen(text: str) -> str:
    shown = (each for each in text if unicodedata.category(each) != "Cf")
    spaced = "".join(" " if unicodedata.category(each) == "Zs" else each for each in shown)
    return unicodedata.normalize("NFC", spaced)


def described(text: str) -> str:
    names = (f"U+{ord(each):04X} {unicodedata.name(each, '').lower()}".strip() for each in text)
    return " and ".join(names) or "nothing"
