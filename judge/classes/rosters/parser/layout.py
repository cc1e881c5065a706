"""Guesses which row is a roster's header, and which column holds what."""

from dataclasses import dataclass

from judge.classes.rosters.parser import cells, headers, names
from judge.classes.rosters.parser.columns import NAME_FIELDS, Column, Field, columns_of, taken_for
from judge.classes.rosters.parser.name_columns import take_names
from judge.classes.rosters.parser.table import MAX_ROWS_ABOVE_HEADER, Row, Table

NAMING_HEADERS = {*NAME_FIELDS, Field.USERNAME, Field.EMAIL}
MAX_TITLES_ABOVE_LIST = 3


@dataclass(frozen=True)
class Layout:
    # The number of the header's row, or 0.
    header_row: int
    # For each column, its Field, or "" if it is not used.
    fields: tuple[str, ...]
    # What the teacher should check in the guess.
    doubt: str = ""


def guess(table: Table, header_row: int | None = None) -> Layout:
    if header_row is None:
        header_row = header_row_of(table)
    columns = columns_of(table, header_row)
    take_by_headers(columns)
    take_identifiers_by_cells(columns)
    doubt = take_names(columns, table)
    return Layout(header_row, tuple(each.field for each in columns), doubt)


def header_row_of(table: Table) -> int:
    top = table.rows[:MAX_ROWS_ABOVE_HEADER]
    best = max(top, key=lambda row: len(kinds_in(row)))
    if len(kinds_in(best)) > 1:
        return best.number
    # One known word may be anyone's name or role, unless it stands above the students.
    widest = max(sum(map(bool, each.cells)) for each in top)
    for place, row in enumerate(top):
        is_known = kinds_in(row) and not has_role(row, top)
        if is_known or is_unlike_the_rest(table, row) or row.number == table.ruled_row:
            return row.number
        is_title = sum(map(bool, row.cells)) == 1 and not any(map(cells.email_in, row.cells))
        if not is_title or (widest == 1 and place >= MAX_TITLES_ABOVE_LIST):
            break
    return table.ruled_row


def kinds_in(row: Row) -> set[str]:
    """The kinds of column that the row's cells name. Empty unless the row may be a header."""
    kinds = set(filter(None, map(headers.kind_of, row.cells)))
    has_details = any(map(cells.email_in, row.cells)) or (
        len(kinds) == 1 and any(map(cells.is_id, row.cells))
    )
    is_test_student = names.words_of(" ".join(row.cells)) == ["student", "test"]
    telling = {headers.kind_of(each) for each in row.cells if not headers.is_also_name(each)}
    has_naming = telling & {*NAMING_HEADERS, Field.STUDENT_ID}
    return kinds if has_naming and not (has_details or is_test_student) else set()


def has_role(row: Row, top: list[Row]) -> bool:
    """Whether the row's header-like word, such as "Student", is a role that other rows have too."""
    known = [at for at, cell in enumerate(row.cells) if headers.kind_of(cell)]
    return any(
        each.at(at) == row.at(at) and each.cells != row.cells for each in top for at in known
    )


def is_unlike_the_rest(table: Table, row: Row) -> bool:
    """Whether the row has words above emails or IDs, as a header in an unknown language does."""
    if (
        not table.delimiter
        or sum(map(bool, row.cells)) < 2
        or any("@" in each for each in row.cells)
    ):
        return False
    above = [
        row.at(at)
        for at, column in enumerate(columns_of(table, row.number))
        if cells.mostly(cells.is_email, column.cells) or cells.mostly(cells.is_id, column.cells)
    ]
    return bool(above) and all(cells.or_blank(each) and not cells.has_digit(each) for each in above)


def take_by_headers(columns: list[Column]) -> None:
    for column in columns:
        correct_by_cells(column)
    for field in Field:
        named = [each for each in columns if each.kind == field]
        if field == Field.STUDENT_ID:
            named = named or [each for each in columns if each.kind == "some_id"]
        if named:
            min(named, key=lambda each: (not each.is_filled, each.rank)).field = field
    for column in columns:
        if column.kind == "second_last_name":
            column.field = Field.LAST_NAME


def correct_by_cells(column: Column) -> None:
    """Corrects a column's kind by its cells, as "Student" or "Login" may head any identifier."""
    is_plain_username = (column.kind, column.rank) == (Field.USERNAME, 0)
    is_vague = column.kind in (Field.NAME, Field.USERNAME, "some_id") and not is_plain_username
    if is_vague and cells.mostly(cells.is_email, column.cells):
        column.kind, column.rank = Field.EMAIL, len(headers.MEANINGS)
    if column.kind == Field.NAME and cells.mostly(
        lambda cell: not cells.is_name(cell), column.cells
    ):
        column.kind = "other" if cells.counts_rows(column.cells) else "some_id"
    elif column.kind == "some_id" and cells.mostly(is_bare_login, column.cells):
        column.kind, column.rank = Field.USERNAME, len(headers.MEANINGS)


def is_bare_login(cell: str) -> bool:
    return cells.is_login(cell) and not cells.is_id(cell)


def take_identifiers_by_cells(columns: list[Column]) -> None:
    free = [each for each in columns if not each.kind]
    # One address on every row is the teacher's, unless the rows are as few as one family's.
    emails = [
        each
        for each in free
        if cells.mostly(cells.is_email, each.cells)
        and (len(set(each.cells)) > 1 or len(each.cells) < 5)
    ]
    if emails and not taken_for(Field.EMAIL, columns):
        emails[0].field = Field.EMAIL
    ids = [each for each in free if holds_ids(each)]
    if ids and not taken_for(Field.STUDENT_ID, columns):
        ids[0].field = Field.STUDENT_ID


def holds_ids(column: Column) -> bool:
    """Whether a column holds student IDs, and not marks, years, phone numbers or row numbers."""

    def is_long_id(cell: str) -> bool:
        return cells.is_id(cell) and len(cell) > 3

    is_phone = any(each in names.unaccented(column.header) for each in ("phon", "tel", "mobil"))
    return (
        cells.mostly(is_long_id, column.cells)
        and cells.is_varied(column.cells, 0.9)
        and not (is_phone or cells.counts_rows(column.cells))
    )
