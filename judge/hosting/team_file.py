"""Reads a list of teams: a table with a header, the ICPC's teams.tsv, or a name on each line."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from django.core.exceptions import ValidationError

from grader.text import clean_text
from judge.accounts.models import fold
from judge.classes.rosters.parser.cells import identifier_in, or_blank, tidy
from judge.classes.rosters.parser.table import without_rules
from judge.contests.models.entrants import MAX_MEMBERS, MAX_NAME_CHARACTERS

MAX_TEAMS = 2000
MAX_TEXT_CHARACTERS = 200
MAX_ROWS_ABOVE_HEADER = 10
DELIMITERS = "\t;,|"
# What each column may be called, in lower case and with nothing but its letters.
HEADERS = {
    "team": "team|teams",
    "team_name": "teamname|displayname",
    "name": "name|fullname",
    "institution": "(institution|organi[sz]ation|university|school|affiliation|college)(name)?",
    "category": "category|division|group|groupname|league|site",
    "external_id": "id|teamid|externalid|icpcid",
    "guest": "guest|unranked",
    "members": "(team)?members|contestants|students|participants",
    "member": "((team)?member|contestant|student|participant)(name)?",
    "first_name": "(member|contestant|student)?(firstname|givenname)",
    "last_name": "(member|contestant|student)?(lastname|familyname|surname)",
    "username": "username|login",
}
# These may come several times, with or without a number.
OF_A_MEMBER = ("member", "name", "first_name", "last_name")
ICPC_LABEL = re.compile(r"\s*(teams|File_Version)\t\d+\s*\n", re.IGNORECASE)
ICPC_COLUMNS = ["", "external_id", "category", "team", "institution"]
YES, NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")
NO_HEADER = "Begin with a row that names the columns, such as: Team, Institution, Category, Members"

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Member:
    name: str
    username: str = ""


@dataclass
class ListedTeam:
    name: str
    # The fields of a Team that the file gives.
    details: dict[str, str | bool] = field(default_factory=dict)
    members: list[Member] = field(default_factory=list)

    @property
    def accounts(self) -> list[Member]:
        """A team with no names shares one account."""
        return self.members or [Member(self.name)]


@dataclass(frozen=True)
class TeamFile:
    teams: list[ListedTeam]
    unused_columns: list[str]


def read(text: str) -> TeamFile:
    text = without_rules(clean_text(text))[0]
    if "\0" in text or re.match(r"\s*(<\?xml|<!doctype|%PDF-|\[\s*\{)", text, re.IGNORECASE):
        raise ValidationError("This is not a table or a list. Save it as CSV.")
    if ICPC_LABEL.match(text):
        rows = [
            (at, line.split("\t")) for at, line in enumerate(text.split("\n"), 1) if tidy(line)
        ][1:]
        return TeamFile(teams_in(rows, ICPC_COLUMNS), [])
    tables = [found for each in DELIMITERS if (found := with_header(rows_in(text, each)))]
    if tables:
        header, columns, rows = max(tables, key=lambda each: sum(map(bool, each[1])))
        if len(header) == 1:
            rows = lines_in(text, after=rows[0][0] - 1) if rows else []
        elif rows and "\n" in rows[-1][1][-1] and text.count('"') % 2:
            raise ValidationError(f"Row {rows[-1][0]} never ends. Is a quote left open?")
        unused = [
            tidy(x) for x, column in zip(header, columns, strict=True) if tidy(x) and not column
        ]
        return TeamFile(teams_in(rows, columns), unused)
    lines = lines_in(text)
    if any(2 * sum(mark in cells[0] for _, cells in lines) > len(lines) for mark in DELIMITERS):
        raise ValidationError(NO_HEADER)
    return TeamFile(teams_in(lines, ["team"]), [])


def lines_in(text: str, after: int = 0) -> Rows:
    """A list's commas are a part of its names, though a spreadsheet may have quoted those."""
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return [
        (at, [re.sub(r'\A"(.*)"\Z', lambda found: found[1].replace('""', '"'), line)])
        for at, line in lines
        if at > after and tidy(line)
    ]


def rows_in(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(at, row) for at, row in enumerate(reader, 1) if tidy("".join(row))]
    except csv.Error:
        raise ValidationError(
            f"Line {reader.line_num} is in a cell that is far too long. Is a quote left open?"
        ) from None


def meaning_of(header: str) -> str:
    letters = "".join(filter(str.isalpha, fold(header.replace("#", "number"))))
    meaning = next((key for key, words in HEADERS.items() if re.fullmatch(words, letters)), "")
    # "Team 1" is a team, though "Member 1" is a header.
    return "" if meaning not in OF_A_MEMBER and re.search(r"\d", header) else meaning


def with_header(rows: Rows) -> tuple[list[str], list[str], Rows] | None:
    """The header, each column's meaning, and the rows below. A title may come before them."""
    for at, (_, header) in enumerate(rows[:MAX_ROWS_ABOVE_HEADER]):
        columns = list(map(meaning_of, header))
        # Beside a column of teams' names, "Team" is a number and "Name" is a member.
        best = next((x for x in ("team_name", "team", "name") if x in columns), None)
        others = {"team": "", "name": "member"}
        columns = ["team" if each == best else others.get(each, each) for each in columns]
        if "team" in columns and (at == 0 or len(set(columns) - {""}) > 1):
            # Of two columns for one thing, the first counts.
            once = [x * (x in OF_A_MEMBER or x not in columns[:i]) for i, x in enumerate(columns)]
            return header, once, rows[at + 1 :]
    return None


def teams_in(rows: Rows, columns: list[str]) -> list[ListedTeam]:
    teams: dict[str, ListedTeam] = {}
    for number, cells in rows:
        try:
            if columns is not ICPC_COLUMNS and tidy("".join(cells[len(columns) :])):
                raise ValueError("has more cells than the header. Put quotes round a cell's commas")
            add_row(teams, list(zip(columns, cells, strict=False)))
        except ValueError as error:
            raise ValidationError(f"Row {number} {error}.") from None
        if len(teams) > MAX_TEAMS:
            raise ValidationError(f"A contest may have {MAX_TEAMS:,} teams at most.")
    if not teams:
        raise ValidationError("There are no teams in it.")
    return list(teams.values())


def add_row(teams: dict[str, ListedTeam], cells: list[tuple[str, str]]) -> None:
    if any("\n" in cell.strip() for column, cell in cells if column not in ("", "members")):
        raise ValueError("has a cell of several lines, as from a quote left open")
    # A team may well be called "None" or "???".
    values = {x: tidy(cell) if x == "team" else or_blank(tidy(cell)) for x, cell in cells if x}
    if not (name := values.get("team", "")):
        raise ValueError("has no team's name")
    values["external_id"] = identifier_in(values.get("external_id", ""))
    team = teams.setdefault(fold(name), ListedTeam(name))
    for column in ("team", "institution", "category", "external_id"):
        value = values.get(column, "")
        limit = MAX_TEXT_CHARACTERS if column == "institution" else MAX_NAME_CHARACTERS
        if len(value) > limit:
            raise ValueError(f"has a cell of over {limit} characters")
        if (
            value
            and column != "team"
            and fold(str(team.details.setdefault(column, value))) != fold(value)
        ):
            label = column.replace("external_id", "ID")
            raise ValueError(f"gives {name} another {label} than an earlier row does")
    if (guest := values.get("guest", "").lower()) not in YES + NO:
        raise ValueError(f"says “{guest[:20]}” under Guest. Write yes or no")
    team.details["is_guest"] = guest in YES or team.details.get("is_guest", False)
    names, username = list(names_in(cells)), values.get("username", "")
    if username and len(names) > 1:
        raise ValueError("has one username for several members. Give each member a row")
    if any(len(each) > MAX_TEXT_CHARACTERS for each in names):
        raise ValueError(f"has a member's name of over {MAX_TEXT_CHARACTERS} characters")
    listed = [Member(each, username) for each in names or [name] * bool(username)]
    team.members += [each for each in listed if each not in team.members]
    if len(team.members) > MAX_MEMBERS:
        raise ValueError(f"gives {name} more than {MAX_MEMBERS} members")


def names_in(cells: list[tuple[str, str]]) -> Iterator[str]:
    for column, cell in cells:
        parts = [cell] if column == "member" else []
        if column == "members":
            # Where there is another mark between them, commas are those of "Last, First".
            parts = re.split(
                r"[;\n|]" if re.search(r"[;\n|]", cell.strip()) else r",| & | and ", cell
            )
        yield from filter(None, (or_blank(tidy(each)) for each in parts))
    halves = ([or_blank(tidy(x)) for at, x in cells if at == half] for half in OF_A_MEMBER[2:])
    yield from filter(None, (" ".join(each).strip() for each in zip_longest(*halves, fillvalue="")))
