"""The address of a problem that is called after its title, as those of a question bank are."""

import itertools
import re
import unicodedata
from collections.abc import Iterator

from anyascii import anyascii

MAX_SLUG_CHARACTERS = 100
MAX_TITLE_CHARACTERS = 60


def address_of(title: str) -> str:
    """Latin letters, digits and hyphens. Empty if the title has nothing to spell."""
    start = unicodedata.normalize("NFKC", title[:200]).replace("'", "").replace("’", "")
    # Chinese has no spaces, and its syllables would run together.
    spaced = "".join(f" {x} " if unicodedata.east_asian_width(x) == "W" else x for x in start)
    words = re.findall("[a-z0-9]+", anyascii(spaced).lower())
    return "-".join(words)[:MAX_TITLE_CHARACTERS].rstrip("-")


def addresses_like(slug: str) -> Iterator[str]:
    """The slug itself, and then with -2, -3 and so on."""
    yield slug
    for number in itertools.count(2):
        yield f"{slug[: MAX_SLUG_CHARACTERS - len(str(number)) - 1]}-{number}"


def is_called_after(slug: str, title: str) -> bool:
    return bool(re.fullmatch(rf"{address_of(title)}(-\d+)?", slug))
