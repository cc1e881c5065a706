"""Reads a list that was typed or pasted, with no columns to speak of."""

import re
from collections.abc import Iterator

from judge.classes.rosters.parser import cells, headers, names

# "1.", "2)", "(3)", "4 -", a bullet, or a box to tick.
MARKER = re.compile(
    r"^(?:[(\uff08#]?\d{1,4}(?:[.)\]:\u3001\uff09\uff0e]| [-–])(?![\w.+-]*@|\d) ?"
    r"|[-*+–—] (?:\[[ xX]\] )?|[•·▪◦●○‣☐\uf0b7] ?)"
)
MAIL_FIELD = re.compile(r"^(?:to|cc|bcc|an|à|para): ?", re.IGNORECASE)
BRACKETED_EMAIL = re.compile(rf"<(?:mailto:)?{cells.EMAIL.pattern}>")
PUNCTUATION = " ,;:|/-–—\uff0c\uff1b\uff1a\u3001"
EMPTY_BRACKETS = re.compile(r"[<(\[\uff08] *[>)\]\uff09]")
LONG_ID_DIGITS = 5
# A name, an email and an ID.
Details = tuple[str, str, str]


def is_mail_list(text: str) -> bool:
    """Whether the text was copied from a message's recipients, or is nothing but addresses."""
    return bool(BRACKETED_EMAIL.search(text)) or cells.is_email(text)


def items_in(line: str, is_alone: bool) -> list[str]:
    """The people on a line. Only a list of one line is taken to have several bare names on it."""
    line = MAIL_FIELD.sub("", line)
    ends = [found.end() for found in cells.EMAIL.finditer(line)]
    if len(ends) > 1 and (is_mail_list(line) or is_alone):
        pieces = [
            line[start:end] for start, end in zip([0, *ends[:-1]], [*ends[:-1], None], strict=True)
        ]
        return [re.sub(r"^[>)\]]", "", each) + ">" * ("<" in each) for each in pieces]
    if not ends and (is_alone or "\u3001" in MARKER.sub("", line)):
        items = re.split("[;\uff1b\u3001]", MARKER.sub("", line))
        parts = [each.strip() for each in names.COMMA.split(line)]
        if len(words := line.split()) > 2 and all(map(names.UNSPACED.fullmatch, words)):
            return words if min(map(len, words)) > 1 else items
        if len(items) == 1 and is_run_of_names(parts):
            return [each.removeprefix("and ") for each in parts]
        return items
    return [line]


def is_run_of_names(parts: list[str]) -> bool:
    """Whether the parts are several names, rather than "Last, First" or one student's details."""
    own = [each for each in parts if each and not names.SUFFIX.fullmatch(each)]
    return len(own) > 2 and all(map(cells.is_name, own))


def details_in(item: str) -> Details:
    if headers.kind_of(item) == "email":
        return "", item, ""
    email = cells.email_in(item)
    rest = cells.EMAIL.sub("", MARKER.sub("", item.strip()).replace("mailto:", ""))
    words = EMPTY_BRACKETS.sub("", re.sub("[<>]", " ", rest) if email else rest)
    words = words.strip(PUNCTUATION)
    student_id = ""
    first = re.split("[ ,;:\uff0c]", words)[0]
    last = re.split("[ ,;:\uff0c(\uff08]", words)[-1].rstrip(")\uff09")
    if cells.is_id(first) or first.isdecimal():
        student_id, words = first, words.removeprefix(first)
    # A short number after a name is a part of it.
    elif cells.is_id(last) and sum(map(str.isdigit, last)) >= LONG_ID_DIGITS:
        student_id, words = last, EMPTY_BRACKETS.sub("", "".join(words.rsplit(last, 1)))
    return unquoted(words.strip(PUNCTUATION)), email, student_id


def unquoted(name: str) -> str:
    while len(name) > 1 and name[0] + name[-1] in ('""', "''", "“”"):
        name = name[1:-1].replace('\\"', '"').strip()
    return name


def is_header(line: str) -> bool:
    """Whether a line is a header of several words, such as "学号 姓名"."""
    words = list(filter(cells.has_letter, line.split()))
    kinds = set(map(headers.kind_of, words))
    # "First Student" is a placeholder.
    is_name = kinds <= {"name", "first_name", "last_name"}
    return len(words) > 1 and all(kinds) and not (is_name or headers.kind_of(line))


def people_in(lines: dict[int, str]) -> Iterator[tuple[int, Details]]:
    """Each person's details, numbered by line, or by place if any line has several people."""
    if lines and is_header(lines[first := min(lines)]):
        lines = {at: line for at, line in lines.items() if at != first}
    items = {at: items_in(line, len(lines) == 1) for at, line in lines.items()}
    if any(len(each) > 1 for each in items.values()):
        every = (item for each in items.values() for item in each if item.strip(PUNCTUATION))
        yield from enumerate(map(details_in, every), 1)
    else:
        yield from paired({at: details_in(each[0]) for at, each in items.items()}).items()


def paired(found: dict[int, Details]) -> dict[int, Details]:
    """Joins each name with the address on the next line, as in a list copied from a web page."""
    numbers = list(found)
    above, below = numbers[::2], numbers[1::2]
    takes_turns = len(above) == len(below) > 1 and not (
        any(found[at][1] for at in above) or any(found[at][0] or not found[at][1] for at in below)
    )
    if not takes_turns:
        return found
    pairs = zip(above, below, strict=True)
    return {at: (found[at][0], found[then][1], found[at][2]) for at, then in pairs}
