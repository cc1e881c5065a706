"""Cuts a roster into rows and cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.core.exceptions import ValidationError

from grader import text as texts
from judge.classes.rosters.parser import cells, headers, lists, names

MAX_BYTES = 8 << 20
MAX_STUDENTS = 5000
# Rows allowed beyond the students', for titles, headers and totals.
MAX_OTHER_ROWS = 500
MAX_ROWS_ABOVE_HEADER = 30
MAX_COLUMNS = 200
MAX_CELL_CHARACTERS = 1000
MAX_LIST_CHARACTERS = 1_000_000
SAMPLE_ROWS, SAMPLE_CHARACTERS = 100, 1 << 17
# In order of preference: those that are least likely to be inside a cell come first.
DELIMITERS = "\t|;,\uff0c"
SAVE_AS_CSV = "In your spreadsheet, save it as CSV UTF-8, or copy its cells and paste them."
TOO_LONG = f"A roster may have {MAX_STUDENTS:,} students at most. This one has more."
RULE = re.compile(r"[-=:+|\s\u2500-\u257f]+|```\w*|sep=.[,;\t]*")


@dataclass(frozen=True)
class Row:
    # As a spreadsheet numbers it.
    number: int
    cells: list[str]
    # Its cells in which a quote seems to have been left open.
    runaways: frozenset[int] = frozenset()

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    # Empty for a list.
    delimiter: str = ""
    # The number of a row that Markdown marks as the header.
    ruled_row: int = 0
    # Its commas have a space after them, as a typed "Last, First" has and no export does.
    is_typed: bool = False

    @property
    def width(self) -> int:
        return max(len(each.cells) for each in self.rows)


def decode(content: bytes) -> tuple[str, str]:
    """The text, and a warning if its encoding had to be guessed."""
    check_size(content)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValidationError(f"This is a workbook, not CSV. {SAVE_AS_CSV}")
    try:
        decoded = texts.decode(content)
    except texts.NotText:
        raise ValidationError(f"This is not a text file. {SAVE_AS_CSV}") from None
    warning = (
        f"This file is not UTF-8, and was read as {decoded.encoding}, so check the names. Wrong? "
        f"{SAVE_AS_CSV}"
    )
    return decoded.text, warning * decoded.is_guess


def check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValidationError(
            f"A roster may be {MAX_BYTES >> 20} MiB at most. Delete its columns of marks."
        )


def table_in(text: str) -> Table:
    check_size(text.encode(errors="replace"))
    text = texts.clean_text(text)
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise ValidationError(f"This is not a text file. {SAVE_AS_CSV}")
    if re.match(r"\s*(<\?xml|<!doctype|<html|<table|\[\s*[{\"]|\{\s*\")", text, re.IGNORECASE):
        raise ValidationError(f"This is HTML, XML or JSON, not a table or a list. {SAVE_AS_CSV}")
    text, ruled_row = without_rules(text)
    if not cells.has_letter(text) and not cells.has_digit(text):
        raise ValidationError("The roster is empty.")
    sample = text.lstrip()[:SAMPLE_CHARACTERS]
    delimiter = delimiter_of(sample)
    if not delimiter and delimiter_of(aligned(sample)) == "\t":
        text, delimiter = aligned(text), "\t"
    rows = at_most(rows_in(text, delimiter) if delimiter else rows_of_list(text))
    if not rows:
        raise ValidationError("The roster is empty.")
    lines = [each for each in sample.split("\n") if "," in each]
    is_typed = delimiter == "," and cells.mostly(lambda line: ", " in line, lines)
    if is_typed and len(rows) == 1:
        refuse_one_or_two(rows[0].cells)
    return Table(rows, delimiter, ruled_row, is_typed)


def refuse_one_or_two(parts: list[str]) -> None:
    if len(parts) == 2 and all(" " in each and cells.is_name(each) for each in parts):
        raise ValidationError(
            f"Is “{', '.join(parts)}” one student or two? Write one on each line, with no comma."
        )


def at_most(rows: Iterator[Row]) -> list[Row]:
    found = list(islice(rows, MAX_STUDENTS + MAX_OTHER_ROWS + 1))
    if len(found) > MAX_STUDENTS + MAX_OTHER_ROWS:
        raise ValidationError(TOO_LONG)
    return found


def without_rules(text: str) -> tuple[str, int]:
    """Takes out the lines and the markup of a drawn table. Also gives the row above its rule."""
    lines, ruled_row, drawn = text.replace("│", "|").split("\n"), 0, 0
    for at, line in enumerate(lines):
        if not (line := line.strip()):
            continue
        if RULE.fullmatch(line):
            lines[at] = ""
            if drawn == 1 and "|" in lines[at - 1] + line and not ruled_row:
                ruled_row = at
        elif "|" in line:
            drawn += 1
            if line[0] == line[-1] == "|":
                plain = re.sub(r"\]\([^()|]{0,500}\)|\*\*|[`\[]|\\(?=[_*.@])", "", line[1:-1])
                lines[at] = plain.replace("\\|", "/")
    return "\n".join(lines), ruled_row


def aligned(text: str) -> str:
    """Turns columns that were lined up with spaces into columns separated by tabs."""
    return "\n".join(re.sub(" {2,}", "\t", line.strip()) for line in text.split("\n"))


def rows_in(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    runs_on = re.compile(f"\n[^\n]*[{delimiter}\n]")
    try:
        for number, raw in enumerate(reader, 1):
            if cells.tidy("".join(raw[:MAX_COLUMNS])[: MAX_CELL_CHARACTERS * 10]):
                kept = [each[:MAX_CELL_CHARACTERS] for each in raw[:MAX_COLUMNS]]
                runaways = (at for at, each in enumerate(kept) if runs_on.search(each))
                yield Row(number, [each and cells.tidy(each) for each in kept], frozenset(runaways))
    except csv.Error:
        raise ValidationError(
            f"Line {reader.line_num} is in a cell that is far too long. Is a quote left open?"
        ) from None


def rows_of_list(text: str) -> Iterator[Row]:
    # A mail program breaks long lines between a name and its address.
    unwrapped = re.sub(r"(?<=[^\s>,;])( *)\n *(?=<[^<>\s]{1,300}>[,;])", " ", text)
    filled = (Row(at, [line]) for at, line in enumerate(unwrapped.split("\n"), 1) if line.strip())
    lines = {row.number: line for row in at_most(filled) if (line := cells.tidy(row.at(0)))}
    if sum(map(len, lines.values())) > MAX_LIST_CHARACTERS:
        raise ValidationError(
            f"A list without columns may have {MAX_LIST_CHARACTERS:,} characters."
        )
    if lines and headers.kind_of(lines[min(lines)]) == "username":
        yield from (Row(number, [line[:MAX_CELL_CHARACTERS]]) for number, line in lines.items())
        return
    for number, details in lists.people_in(lines):
        if any(details):
            yield Row(number, [each[:MAX_CELL_CHARACTERS] for each in details])


def known_headers(row: Row) -> int:
    return len(set(filter(None, map(headers.meaning_of, row.cells))))


def delimiter_of(sample: str) -> str:
    """The character that separates the cells, or "" if the text reads better as a list."""
    tables = {
        each: list(islice(rows_in(sample, each), SAMPLE_ROWS))
        for each in DELIMITERS
        if each in sample
    }
    known = {
        delimiter: max(map(known_headers, rows[:MAX_ROWS_ABOVE_HEADER]), default=0)
        for delimiter, rows in tables.items()
    }
    if known and known[best := max(known, key=known.__getitem__)] > 1:
        return best
    for delimiter, rows in tables.items():
        if 2 * sum(len(each.cells) > 1 for each in rows) >= len(rows) > 0:
            return "" if is_list(sample, delimiter, rows) else delimiter
    return ""


def is_list(sample: str, delimiter: str, rows: list[Row]) -> bool:
    """Whether the delimiter is only the punctuation of a list."""
    if delimiter in "\t|":
        return len(rows) == 1 and cells.is_email(sample)
    if lists.is_mail_list(sample) or (len(rows[0].cells) == 1 and headers.kind_of(rows[0].at(0))):
        return True
    if len(rows) == 1:
        own = [each for each in rows[0].cells if each]
        return len(lists.items_in(cells.tidy(sample), True)) > 1 and (
            all(map(cells.is_name, own)) or all(map(cells.email_in, own))
        )
    if delimiter != "," or 2 * sample.count(", ") < sample.count(","):
        return False
    is_even = len({len(each.cells) for each in rows}) == 1
    is_mixed = any(
        cells.email_in(each) and not cells.is_email(each) for row in rows for each in row.cells
    )
    people = [lists.details_in(", ".join(each.cells))[0].split(",") for each in rows]
    has_suffix = any(names.SUFFIX.fullmatch(part.strip()) for each in people for part in each[1:])
    return (is_mixed or has_suffix or not is_even) and not any(
        len([part for part in each if not names.SUFFIX.fullmatch(part.strip())]) > 2
        for each in people
    )
