"""A roster's columns, and the fields that one can be taken for."""

from dataclasses import dataclass

from django.db.models import TextChoices

from judge.classes.rosters.parser import cells, headers
from judge.classes.rosters.parser.table import SAMPLE_ROWS, Row, Table


class Field(TextChoices):
    NAME = "name", "Whole name"
    FIRST_NAME = "first_name", "First name"
    MIDDLE_NAME = "middle_name", "Middle name"
    LAST_NAME = "last_name", "Last name"
    USERNAME = "username", "Username"
    EMAIL = "email", "Email"
    STUDENT_ID = "student_id", "Student ID"
    SECTION = "section", "Section"
    ROLE = "role", "Role"


NAME_FIELDS = (Field.NAME, Field.FIRST_NAME, Field.MIDDLE_NAME, Field.LAST_NAME)


@dataclass(eq=False)
class Column:
    header: str
    # From a sample of the rows.
    cells: list[str]
    field: str = ""

    def __post_init__(self) -> None:
        meaning = headers.loose_meaning_of(self.header)
        self.kind, self.rank = (meaning.kind, meaning.rank) if meaning else ("", 0)
        self.is_filled = any(map(cells.or_blank, self.cells))


def columns_of(table: Table, header_row: int) -> list[Column]:
    header = next((each for each in table.rows if each.number == header_row), Row(0, []))
    body = [each for each in table.rows if each.number > header_row and each.cells != header.cells]
    return [
        Column(header.at(at), [each.at(at) for each in body[:SAMPLE_ROWS]])
        for at in range(table.width)
    ]


def taken_for(field: Field, columns: list[Column]) -> Column | None:
    return next((each for each in columns if each.field == field), None)
