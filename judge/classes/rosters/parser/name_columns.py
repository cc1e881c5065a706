"""Finds the columns of names where the headers do not say, or say only a part."""

from collections.abc import Sequence

from anyascii import anyascii

from judge.classes.rosters.parser import cells, lists, names
from judge.classes.rosters.parser.columns import NAME_FIELDS, Column, Field, taken_for
from judge.classes.rosters.parser.table import Table

NOT_NAMES = {"male", "female", "boy", "girl", "男", "女", "남", "여", "yes", "no", "active"}
CHECK_ORDER = "No header says which are the first names and which the last, so check their order."
CHECK_PARTS = "Only one column is taken for the names. If another holds the rest of them, say so."


def take_names(columns: list[Column], table: Table) -> str:
    """Chooses the columns of names. Returns what the teacher should check in that, or ""."""
    if any(each.field in NAME_FIELDS for each in columns):
        complete_name(columns)
        return take_other_part(columns)
    if not table.delimiter and not columns[0].field and columns[0].is_filled:
        columns[0].field = Field.NAME
        return ""
    worded = without_sections(without_logins(columns, list(filter(holds_names, columns))))
    if len(worded) > 1 and not cells.mostly(names.COMMA.search, worded[0].cells):
        return take_pair(columns, worded[0], worded[1], table)
    if worded:
        worded[0].field = Field.NAME
    return ""


def holds_names(column: Column) -> bool:
    """Whether an unclaimed column holds names, rather than sexes or letter grades."""

    def is_word(cell: str) -> bool:
        is_letter = len(cell) == 1 and cell.isascii()
        return cells.is_name(cell) and not is_letter and cell.casefold() not in NOT_NAMES

    is_sparse = 2 * sum(map(bool, column.cells)) < len(column.cells)
    return not (column.kind or column.field or is_sparse) and cells.mostly(is_word, column.cells)


def without_logins(columns: list[Column], worded: list[Column]) -> list[Column]:
    """Drops columns of single lower-case words beside names, and may take one for usernames."""
    logins = [each for each in worded if cells.mostly(cells.is_login, each.cells)]
    if not 0 < len(logins) < len(worded):
        return worded
    if cells.is_varied(logins[0].cells, 1) and not taken_for(Field.USERNAME, columns):
        logins[0].field = Field.USERNAME
    return [each for each in worded if each not in logins]


def without_sections(worded: list[Column]) -> list[Column]:
    def is_numbered(column: Column) -> bool:
        is_extra = column is not worded[0] and has_several_words(worded[0])
        is_repeated = not cells.is_varied(column.cells, 0.9)
        return cells.mostly(cells.has_digit, column.cells) and (is_extra or is_repeated)

    worded = [each for each in worded if not is_numbered(each)] or worded
    varied = [each for each in worded if len(set(each.cells)) > min(3, len(each.cells) // 2)]
    # Beside bare first names, what repeats is a family's name.
    is_enough = len(varied) > 1 or any(map(has_several_words, varied))
    return varied if is_enough else worded


def has_several_words(column: Column) -> bool:
    return cells.mostly(lambda cell: " " in lists.MARKER.sub("", cell), column.cells)


def take_pair(columns: list[Column], one: Column, other: Column, table: Table) -> str:
    lead = lead_of(one, other, columns)
    if has_several_words(one) and not (lead or table.is_typed):
        one.field = Field.NAME
        return CHECK_PARTS
    is_east_asian = cells.mostly(names.EAST_ASIAN.fullmatch, one.cells)
    if is_east_asian:
        lead = lead or len("".join(one.cells)) - len("".join(other.cells))
    # A list is typed as "Last, First". Exports with more columns begin with the first name.
    is_list = table.is_typed or (table.delimiter == "," and len(columns) == 2)
    is_last_first = lead < 0 if lead else is_east_asian or (is_list and not one.header)
    first, last = (other, one) if is_last_first else (one, other)
    first.field, last.field = Field.FIRST_NAME, Field.LAST_NAME
    return "" if table.is_typed and len(columns) == 2 else CHECK_ORDER


def lead_of(one: Column, other: Column, columns: list[Column]) -> int:
    """By how many rows the emails show `one` rather than `other` to hold the first names."""
    if not (emails := taken_for(Field.EMAIL, columns)):
        return 0
    lead = 0
    for left, right, email in zip(one.cells, other.cells, emails.cells, strict=True):
        a, b, mailbox = map(plain_letters, (left, right, email.partition("@")[0]))
        if a and b:
            lead += mailbox in forms_of(left, a, b)
            lead -= mailbox in forms_of(right, b, a)
    return lead


def plain_letters(text: str) -> str:
    return "".join(filter(str.isalpha, anyascii(text).lower()))


def forms_of(cell: str, first: str, last: str) -> Sequence[str]:
    """The usual ways to make an email address from a first and a last name.

    The first alone counts only if its cell is one word, as several would be a whole name.
    """
    return [first + last, first[0] + last, first + last[0], *[first] * (" " not in cell)]


def take_other_part(columns: list[Column]) -> str:
    """Looks for the rest of the name where a header names only one part of it.

    Returns what the teacher should check, or "".
    """
    named = [each for each in columns if each.field in NAME_FIELDS]
    others = list(filter(holds_names, columns))
    if len(named) > 1 or not others or has_several_words(part := named[0]):
        return ""
    if part.field == Field.NAME and cells.mostly(names.UNSPACED.fullmatch, part.cells):
        return ""
    emails = taken_for(Field.EMAIL, columns)
    for other in others:
        if emails and is_in_emails(other, emails) and not cells.mostly(cells.is_login, other.cells):
            other.field = Field.FIRST_NAME if part.field == Field.LAST_NAME else Field.LAST_NAME
            complete_name(columns)
            return ""
    return CHECK_PARTS


def is_in_emails(column: Column, emails: Column) -> bool:
    mailboxes = (plain_letters(each.partition("@")[0]) for each in emails.cells)
    pairs = zip(map(plain_letters, column.cells), mailboxes, strict=True)
    return 2 * sum(len(name) > 2 and name in mailbox for name, mailbox in pairs) > len(column.cells)


def complete_name(columns: list[Column]) -> None:
    """Decides whether a "Name" column beside first or last names is the whole name or the rest."""
    name, first, _, last = (taken_for(each, columns) for each in NAME_FIELDS)
    if first and last:
        if name and first.is_filled:
            name.field = ""
    elif name and (part := first or last):
        pairs = [each for each in zip(name.cells, part.cells, strict=True) if all(each)]
        if 2 * sum(holds_part(*each) for each in pairs) > len(pairs) or not part.is_filled:
            part.field = ""
        else:
            name.field = Field.LAST_NAME if first else Field.FIRST_NAME


def holds_part(name: str, part: str) -> bool:
    if names.UNSPACED.fullmatch(name):
        return part != name and part in name
    return set(names.words_of(part)) < set(names.words_of(name))
