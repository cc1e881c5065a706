"""Marks as CSV files: for a spreadsheet, and as Canvas, Moodle and Brightspace import them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from judge.classes.models import Enrolment
from judge.classes.rosters.usernames import is_made_from
from judge.infra.downloads import as_cell

# Brightspace refuses these in the name of a grade item.
BARRED_IN_BRIGHTSPACE = re.compile(r'[/"*<>+=|,%]')

Row = Sequence[str | float]


@dataclass(frozen=True)
class Table:
    titles: list[str]
    # What each column is out of.
    worths: list[int]
    rows: list[tuple[Enrolment, list[float]]]


def distinct(titles: list[str]) -> list[str]:
    """An LMS finds a column by its title."""
    return [
        f"{title} ({titles[: at + 1].count(title)})" if title in titles[:at] else title
        for at, title in enumerate(titles)
    ]


def plain(table: Table) -> Iterator[Row]:
    yield ["Name", "Username", "Student ID", "Email", *table.titles]
    for each, numbers in table.rows:
        yield [each.name, each.user.username, each.student_number, each.email, *numbers]


def canvas(table: Table) -> Iterator[Row]:
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *distinct(table.titles)]
    yield ["Points Possible", "", "", "", "", *table.worths]
    for each, numbers in table.rows:
        yield [each.name, "", each.student_number, each.email, each.section, *numbers]


def moodle(table: Table) -> Iterator[Row]:
    yield ["Full name", "ID number", "Email address", *distinct(table.titles)]
    for each, numbers in table.rows:
        yield [each.name, each.student_number, each.email, *numbers]


def brightspace(table: Table) -> Iterator[Row]:
    titles = distinct([" ".join(BARRED_IN_BRIGHTSPACE.sub(" ", x).split()) for x in table.titles])
    columns = (f"{each} Points Grade" for each in titles)
    yield ["OrgDefinedId", "Username", *columns, "End-of-Line Indicator"]
    for each, numbers in table.rows:
        # A username that was not on the roster could be someone else's there.
        is_theirs = each.is_from_roster and not is_made_from(each.user.username, each.name)
        username = each.user.username if is_theirs and not each.student_number else ""
        yield [each.student_number, username, *numbers, "#"]


LAYOUTS: dict[str, Callable[[Table], Iterator[Row]]] = {
    each.__name__: each for each in (plain, canvas, moodle, brightspace)
}


def as_csv(rows: Iterator[Row]) -> bytes:
    written = io.StringIO()
    csv.writer(written).writerows(
        [as_cell(cell) if isinstance(cell, str) else f"{cell:.10g}" for cell in row] for row in rows
    )
    # Without the byte order mark, Excel garbles every accent.
    return written.getvalue().encode("utf-8-sig")
