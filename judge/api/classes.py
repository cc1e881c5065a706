"""The API's routes for making a class, joining one, and adding students from a roster."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest
from ninja import Field, Router, Schema, Status

from judge.access.classes import class_for, teaches
from judge.access.contests import check_hosting
from judge.api import schemas
from judge.api.auth import Token, caller
from judge.api.contests import Title
from judge.classes.models import Classroom, Rank
from judge.classes.rosters import enrolments
from judge.classes.rosters.parser import headers, layout, table
from judge.classes.rosters.parser.columns import Field as RosterField
from judge.classes.rosters.parser.rows import entries_in

router = Router(tags=["classes"], auth=Token())


class NewClass(schemas.Strict):
    title: Title


class Joining(schemas.Strict):
    code: str
    name: Title | None = Field(
        None, description="As your teacher knows it. By default your username"
    )


class ClassDetail(Schema):
    id: int
    title: str
    teacher: str
    code: str | None = Field(description="Only for its teachers")


class Roster(schemas.Strict):
    text: str
    columns: list[RosterField | None] | dict[RosterField, str] | None = Field(
        None,
        description="Each column's field in order, or each field's header. By default guessed",
    )
    header_row: int | None = Field(None, ge=0, description="From 1; 0 for none. By default guessed")


class Added(Schema):
    name: str
    username: str
    email: str
    student_id: str


class Skipped(Schema):
    row: int
    reason: str


class RosterOutcome(Schema):
    added: list[Added]
    skipped: list[Skipped]


def detail_of(request: HttpRequest, classroom: Classroom) -> dict[str, Any]:
    return {
        "id": classroom.pk,
        "title": classroom.title,
        "teacher": classroom.teacher.username,
        "code": (teaches(caller(request), classroom) and classroom.join_code) or None,
    }


@router.post(
    "/classes",
    response={201: ClassDetail, **schemas.ERRORS},
    summary="Make a class (teachers and admins)",
)
def create_class(request: HttpRequest, body: NewClass) -> Status[Any]:
    check_hosting(caller(request))
    made = Classroom.objects.create(title=body.title, teacher=caller(request))
    return Status(201, detail_of(request, made))


@router.post("/classes/join", response={200: ClassDetail, **schemas.ERRORS}, summary="Join a class")
def join_class(request: HttpRequest, body: Joining) -> dict[str, Any]:
    """Join the class that has this code.

    Its teacher will see what you submit to its assignments. Joining twice does no harm.
    """
    if (classroom := enrolments.class_with_code(body.code)) is None:
        raise Http404("No class has that code.")
    enrolments.join(caller(request), classroom, body.name or "")
    return detail_of(request, classroom)


@router.post(
    "/classes/{int:class_id}/roster",
    response={200: RosterOutcome, **schemas.ERRORS},
    summary="Add students from a roster",
)
def import_roster(request: HttpRequest, class_id: int, body: Roster) -> dict[str, Any]:
    """Add the students on a roster to a class that you teach.

    Sending the same or a longer roster again adds only the students who are new.
    """
    classroom = class_for(caller(request), class_id, Rank.TEACHER)
    rows = table.table_in(body.text)
    outcome = enrolments.import_roster(classroom, entries_in(rows, layout_of(rows, body)))
    usernames = dict(classroom.enrolments.values_list("user", "user__username"))
    return {
        "added": [
            Added(
                name=each.name,
                username=usernames[each.user_id],
                email=each.email,
                student_id=each.student_number,
            )
            for each in outcome.added
        ],
        "skipped": [Skipped(row=row, reason=reason) for row, reason in outcome.skipped.items()],
    }


def layout_of(rows: table.Table, body: Roster) -> layout.Layout:
    if isinstance(body.columns, dict) and body.columns:
        return layout_by_headers(rows, body.columns)
    guessed = layout.guess(rows, body.header_row)
    if not (isinstance(body.columns, list) and body.columns):
        return guessed
    if any(body.columns[rows.width :]):
        raise ValidationError(f"columns: the roster has only {rows.width}.")
    fields = [each or "" for each in body.columns] + [""] * rows.width
    return layout.Layout(guessed.header_row, tuple(fields[: rows.width]))


def layout_by_headers(rows: table.Table, columns: dict[RosterField, str]) -> layout.Layout:
    """The layout in which each field has the header given for it.

    The header row is the first that has all those headers.
    """
    wanted = {headers.letters_of(header) or header: field for field, header in columns.items()}
    if len(wanted) < len(columns):
        raise ValidationError("columns: two fields have the same header.")
    for row in rows.rows[: table.MAX_ROWS_ABOVE_HEADER]:
        found = [headers.letters_of(row.at(at)) or row.at(at) for at in range(rows.width)]
        if wanted.keys() <= set(found):
            return layout.Layout(row.number, tuple(wanted.pop(each, "") for each in found))
    raise ValidationError(f"columns: no row has the headers {', '.join(columns.values())}.")
