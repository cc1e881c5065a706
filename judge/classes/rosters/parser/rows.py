"""Turns a roster's rows into students' details."""

import dataclasses
import re
from collections import Counter

from django.core.exceptions import ValidationError

from judge.classes.rosters.parser import cells, headers, lists, names
from judge.classes.rosters.parser.columns import NAME_FIELDS, Field
from judge.classes.rosters.parser.entry import Entry
from judge.classes.rosters.parser.layout import Layout
from judge.classes.rosters.parser.strays import with_doubts
from judge.classes.rosters.parser.table import MAX_STUDENTS, TOO_LONG, Row, Table

MAX_CHARACTERS = {"name": 200, "username": 150, "email": 254, "student_id": 100}
MAX_SECTION_CHARACTERS = 100
STAFF = re.compile(
    r"teacher|instructor|lecturer|professor|faculty|assistant|tutor|grader|designer|observer|admin"
    r"|manager|builder|\bta\b|\bta ?enrollment|enseignant|dozent|lehr|trainer|profesor|docente"
    r"|преподаватель|учитель|教师|助教"
)


def entries_in(table: Table, layout: Layout) -> list[Entry]:
    """An entry for every row but a plain header, so that no student is dropped in silence."""
    check(layout)
    header = next((each for each in table.rows if each.number == layout.header_row), None)
    above = [
        Entry(each.number, " ".join(filter(None, each.cells)), fault="It is above the header.")
        for each in table.rows
        if each.number < layout.header_row
    ]
    if header and not is_plain(header):
        words = " ".join(filter(None, header.cells))
        above.append(Entry(header.number, words, fault="It was taken for the header."))
    rows = [
        mended(each, header, layout) if table.delimiter == "," else each
        for each in table.rows
        if each.number > layout.header_row and not (header and repeats(each, header))
    ]
    reader = RowReader(layout, header if table.delimiter else None)
    entries = with_doubts([reader.entry_of(each) for each in rows], rows, layout, table)
    if not entries:
        raise ValidationError("The roster has a header, but no students below it.")
    if sum(not (each.fault or each.doubt) for each in entries) > MAX_STUDENTS:
        raise ValidationError(TOO_LONG)
    return above + entries


def is_plain(header: Row) -> bool:
    """Whether a header has too many known words to be a student's row."""
    words = list(filter(None, header.cells))
    return sum(bool(headers.kind_of(each)) for each in words) >= min(2, len(words))


def check(layout: Layout) -> None:
    if not {*NAME_FIELDS, Field.USERNAME, Field.EMAIL} & set(layout.fields):
        raise ValidationError("No column is taken for names, usernames or emails. Say which is.")
    for field, count in Counter(layout.fields).items():
        if count > 1 and field and field not in NAME_FIELDS[1:]:
            raise ValidationError(f"Only one column can be taken for “{Field(field).label}”.")


def repeats(row: Row, header: Row) -> bool:
    return [each.casefold() for each in row.cells if each] == [
        each.casefold() for each in header.cells if each
    ]


def mended(row: Row, header: Row | None, layout: Layout) -> Row:
    """Joins a "Last, First" that has no quotes, where the email after it shows the shift."""
    if not (header and {Field.NAME, Field.EMAIL} <= set(layout.fields)):
        return row
    name, email = layout.fields.index(Field.NAME), layout.fields.index(Field.EMAIL)
    is_shifted = cells.is_email(row.at(email + 1)) and "@" not in row.at(email)
    if name < email and is_shifted and len(row.cells) == len(header.cells) + 1:
        whole = ", ".join(row.cells[name : name + 2])
        return Row(row.number, [*row.cells[:name], whole, *row.cells[name + 2 :]])
    return row


class RowReader:
    def __init__(self, layout: Layout, header: Row | None) -> None:
        self.places = {
            field: [at for at, each in enumerate(layout.fields) if each == field] for field in Field
        }
        self.used = {at for at, each in enumerate(layout.fields) if each}
        self.width = len(header.cells) if header else len(layout.fields)
        last_names = [header.at(at) for at in self.places[Field.LAST_NAME]] if header else []
        emails = [header.at(at) for at in self.places[Field.EMAIL]] if header else []
        # A column of logins, such as Canvas's, in which most are emails but not all.
        self.has_logins_for_emails = Field.USERNAME in map(headers.kind_of, emails)
        self.is_family_first = any(map(headers.says_family_first, last_names))

    def entry_of(self, row: Row) -> Entry:
        given = {
            field: " ".join(row.at(at) for at in places).strip()
            for field, places in self.places.items()
        }
        name, username = self.name_in(given), cells.identifier_in(given[Field.USERNAME])
        typed = cells.or_blank(given[Field.EMAIL])
        if self.has_logins_for_emails and "@" not in typed:
            username, typed = username or typed, ""
        email = cells.email_in(typed) if is_one_address(typed) else typed
        email = email or cells.email_in(given[Field.NAME]) or cells.email_in(username)
        entry = Entry(
            row.number,
            name or (lists.details_in(typed)[0] if email != typed else "") or username or email,
            username,
            email,
            cells.identifier_in(given[Field.STUDENT_ID]),
            section=cells.or_blank(given[Field.SECTION])[:MAX_SECTION_CHARACTERS],
        )
        is_staff = STAFF.search(role := given[Field.ROLE].casefold()) and "student" not in role
        return dataclasses.replace(
            entry,
            fault=self.fault_in(row) or fault_of(entry),
            doubt=f"Its role is {given[Field.ROLE]}." if is_staff else "",
        )

    def name_in(self, given: dict[Field, str]) -> str:
        # Systems that need both names fill in a dot or a dash for someone who has one.
        whole, first, middle, last = (
            lists.MARKER.sub("", given[each]) if given[each].strip("-–—_.?") else ""
            for each in NAME_FIELDS
        )
        if cells.email_in(whole):
            whole = lists.details_in(whole)[0]
        if whole and not (first and last):
            return names.as_said(whole)
        return names.joined(f"{first} {middle}".strip(), last, self.is_family_first)

    def fault_in(self, row: Row) -> str:
        if row.runaways & self.used:
            return "It runs on over the rows below it. Is a quote left open?"
        if any(row.cells[self.width :]):
            return "It has more cells than the header. Is there a stray comma?"
        return ""


def is_one_address(cell: str) -> bool:
    """Whether the cell has a whole address, and not one that a space has cut in two."""
    return cells.is_email(cell) or bool(lists.BRACKETED_EMAIL.search(cell))


def fault_of(entry: Entry) -> str:
    if not (cells.has_letter(entry.name) or entry.name in {entry.username, entry.email} - {""}):
        return "It has no name."
    for field, most in MAX_CHARACTERS.items():
        if len(getattr(entry, field)) > most:
            return f"The {field.replace('_id', ' ID')} is longer than {most} characters."
    if entry.name.count('"') % 2:
        return "Its name has a quote left open."
    if "\ufffd" in entry.name:
        return "Letters of its name were lost when the file was saved. Save it as CSV UTF-8."
    if "@" in entry.name and entry.name not in (entry.email, entry.username):
        return "The email address is not valid."
    if entry.email and not cells.EMAIL.fullmatch(entry.email):
        return "The email address is not valid."
    if cells.ROUNDED.fullmatch(entry.student_id):
        return (
            f"A spreadsheet has rounded its ID to {entry.student_id}. Format that column as text."
        )
    return ""
