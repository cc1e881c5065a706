"""Reads a list of students from CSV, as spreadsheets save it."""

import csv
import io
import re
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from grader import text as texts

MOST_BYTES = 1 << 20
MOST_STUDENTS = 500
MOST_ROWS_ABOVE_HEADER = 30
DELIMITERS = ",;\t|"
HEADERS = {
    "name": "name, full name, display name, student, pupil, learner",
    "first": "first name, first, given name, given names, forename, vorname, prénom",
    "last": "last name, last, family name, surname, nachname, nom",
    "username": "username, user, login, account, handle",
    "email": "email, email address, mail, student email",
    "number": "id, student id, student number, student no, id number, matriculation number",
}
NAMING = {"name", "first", "last", "username"}
SAVE_AS_CSV = "In your spreadsheet, save it as CSV UTF-8."


@dataclass(frozen=True)
class Listed:
    # As a spreadsheet numbers it.
    row: int
    name: str
    username: str
    email: str
    number: str
    fault: str = ""


def letters_of(header: str) -> str:
    """Without remarks in brackets, or a "Student" before a kind of name."""
    letters = re.sub(r"\(.*?\)|[\W_]", "", header[:100].casefold())
    return re.sub("^students?(?=.*name)", "", letters)


COLUMNS = {
    letters_of(each): (rank, key)
    for key, names in HEADERS.items()
    for rank, each in enumerate(names.split(","))
}


def decode(content: bytes) -> tuple[str, str]:
    """The text, and a warning if its encoding had to be assumed."""
    if len(content) > MOST_BYTES:
        raise ValidationError(f"A roster may be {MOST_BYTES >> 20} MiB at most.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ValidationError(f"This is a workbook, not CSV. {SAVE_AS_CSV}")
    try:
        decoded = texts.decode(content)
    except texts.NotText:
        decoded = None
    if decoded is None or "\0" in decoded.text or decoded.text.startswith("%PDF-"):
        raise ValidationError(f"This is not a text file. {SAVE_AS_CSV}")
    warning = (
        f"This file is not UTF-8, and was read as {decoded.encoding}, so check the names. Wrong? "
        f"{SAVE_AS_CSV}"
    )
    return decoded.text, warning * decoded.is_guess


def rows_in(text: str, delimiter: str) -> list[list[str]]:
    text = text.removeprefix("\ufeff").removesuffix("\x1a")
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        return [[cell.strip() for cell in row] for row in reader]
    except csv.Error:
        raise ValidationError(
            f"Line {reader.line_num} is in a cell that is far too long. Is a quote left open?"
        ) from None


def columns_in(row: list[str]) -> dict[str, int]:
    """Of each kind, the one with the plainest header. Empty unless one can name a student."""
    known = [
        (COLUMNS[letters], at)
        for at, cell in enumerate(row)
        if (letters := letters_of(cell)) in COLUMNS
    ]
    found = {key: at for (_, key), at in sorted(known, reverse=True)}
    return found if NAMING & found.keys() else {}


def read(text: str) -> list[Listed]:
    tables = [rows_in(text, each) for each in DELIMITERS]
    starts = [(rows, at) for rows in tables for at in range(min(len(rows), MOST_ROWS_ABOVE_HEADER))]
    if not text.strip():
        raise ValidationError("The roster is empty.")

    def likelihood(start: tuple[list[list[str]], int]) -> tuple[int, int]:
        row = start[0][start[1]]
        return len(columns_in(row)), -max(map(len, row), default=0)

    rows, at = max(starts, key=likelihood)
    if not (columns := columns_in(rows[at])):
        if any(any(row[1:]) for rows in tables for row in rows):
            raise ValidationError(
                "No header was found. Above the students, put a row that names the columns: "
                "Name (or First name and Last name), and perhaps Username, Email and Student ID."
            )
        rows, at, columns = [["Name"], *tables[0]], 0, {"name": 0}
        first_row = 0
    else:
        first_row = at + 1
    header = rows[at]
    listed = [
        listed_in(number, row, columns, len(header))
        for number, row in enumerate(rows[at + 1 :], first_row + 1)
        if any(row) and row != header
    ]
    if not 1 <= len(listed) <= MOST_STUDENTS:
        raise ValidationError(f"A roster needs 1 to {MOST_STUDENTS} students, not {len(listed)}.")
    return listed


def name_in(cells: dict[str, str]) -> str:
    """Beside a column of first or last names, "Name" may hold the whole name or just the rest."""
    first, last, name = cells["first"], cells["last"], cells["name"]
    part, words = first or last, re.findall(r"\w+", name)
    if not (first and last):
        if name and set(re.findall(r"\w+", part)) <= set(words):
            return name
        first, last = (first, name) if first else (name, last)
    return f"{first} {last}".strip() or cells["username"]


def listed_in(number: int, row: list[str], columns: dict[str, int], width: int) -> Listed:
    given = {key: row[at] for key, at in columns.items() if at < len(row)}
    cells = {key: " ".join(given.get(key, "").split()) for key in HEADERS}
    fault = "It has more cells than the header. Is there a stray comma?" if any(row[width:]) else ""
    if any(re.search(f"(?s)\n.*[{DELIMITERS}\n]", each) for each in given.values()):
        fault = "It runs on over the rows below it. Is a quote left open?"
    return Listed(number, name_in(cells), cells["username"], cells["email"], cells["number"], fault)
