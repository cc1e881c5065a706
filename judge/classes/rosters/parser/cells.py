"""Tidies a cell of what exports and spreadsheets add to it, and says what it looks like."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise

MAILBOX = r"""[^\s@<>()\[\],;:"|\uff08\uff09\uff0c\u3001]"""
EMAIL = re.compile(rf"(?<!{MAILBOX}){MAILBOX}{{1,200}}@(?:[\w-]{{1,63}}\.){{1,9}}[\w-]{{2,63}}")
# Direction marks and the like. The joiners stay, as Persian and Indic spelling needs them.
UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
BLANKS = {"n/a", "#n/a", "n.a.", "none", "null", "nan", "(none)", "(blank)", "unknown", "tbd", "无"}
# What a spreadsheet makes of a long number.
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
DATE = re.compile(r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{2,4}")
PHONE = re.compile(r"\d{3}-\d{3,4}-\d{4}")


def tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", cell)).split())
    # A spreadsheet's ways to keep a cell as text.
    if text.startswith('="') and text.endswith('"'):
        text = text[2:-1].strip()
    return text[1:] if re.match(r"'[-=+@\d]", text) else text


def or_blank(cell: str) -> str:
    """The cell, or "" if it is only a placeholder such as "N/A" or a dash."""
    return "" if cell.casefold() in BLANKS or not cell.strip("-–—_.?/#") else cell


def identifier_in(cell: str) -> str:
    """The ID or username in a cell, without Brightspace's # or a spreadsheet's number format."""
    text = or_blank(unicodedata.normalize("NFKC", cell))
    if text == "NA" or re.fullmatch(r"#[A-Z/0]+[!?]", text):
        return ""
    text = text.removeprefix("#").strip()
    if found := re.fullmatch(r"([1-9]\d{0,2}(?:[ ,.'’]\d{3})+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", found[1])
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def email_in(cell: str) -> str:
    """The first email address in the cell, or ""."""
    found = EMAIL.search(cell) if "@" in cell else None
    return found[0].lstrip("'#") if found else ""


def is_email(cell: str) -> bool:
    """Whether the cell holds one or more email addresses, and no other words."""
    return bool(email_in(cell)) and not has_letter(EMAIL.sub("", cell).replace("mailto:", ""))


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_id(cell: str) -> bool:
    text = identifier_in(cell)
    is_token = re.fullmatch(r"[A-Za-z]{0,4}[-/]?\d[-/\dA-Za-z]*", text) or ROUNDED.fullmatch(text)
    is_other = DATE.fullmatch(text) or PHONE.fullmatch(text)
    return bool(is_token) and not is_other and sum(map(str.isdigit, text)) >= 3


def is_name(cell: str) -> bool:
    return has_letter(cell) and not (is_email(cell) or is_id(cell) or re.search("[:=_%]", cell))


def is_login(cell: str) -> bool:
    return bool(re.fullmatch(r"#?[a-z][-a-z\d._]+", cell))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Whether more than half of the filled cells pass the test."""
    filled = [each for each in cells if or_blank(each)]
    return 2 * sum(bool(test(each)) for each in filled) > len(filled)


def is_varied(cells: Sequence[str], share: float) -> bool:
    """Whether at least this share of the filled cells are distinct, unlike sections or roles."""
    filled = [each for each in cells if or_blank(each)]
    return len(set(filled)) >= share * len(filled)


def counts_rows(cells: Sequence[str]) -> bool:
    numbers = [
        int(found[1]) for each in cells if (found := re.fullmatch(r"([1-9]\d{0,3})\W?", each))
    ]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    return numbers[:1] == [1] and 2 * steps.count(1) >= len(steps)
