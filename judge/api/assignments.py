"""The API's routes for setting an assignment, and for its marks and its mistakes."""

import asyncio
import time
from typing import Annotated, Any

from asgiref.sync import sync_to_async
from django.core.exceptions import ValidationError
from django.db import connections
from django.http import Http404, HttpRequest
from ninja import Field, Router, Schema, Status
from pydantic import AwareDatetime

from judge.access.aids import Aid, aids_for
from judge.access.classes import assignment_for, class_for, students_for
from judge.accounts.models import User
from judge.api import schemas
from judge.api.auth import Token, caller
from judge.api.contests import Description, Title
from judge.api.long_poll import MAX_WAIT_S, Wait
from judge.changes.questions import agree
from judge.classes.models import Assignment, Rank
from judge.contests.models import YEARS
from judge.hosting import assignments
from judge.judging.jobs import mistakes
from judge.marking import gradebook

router = Router(tags=["classes"], auth=Token())

USUAL_WAIT_S, POLL_S = 60, 0.3


class NewAssignment(schemas.Strict):
    title: Title
    description: Description = ""
    opens_at: AwareDatetime
    due_at: AwareDatetime
    problems: list[str] = Field(description="Slugs, in order")
    points: list[Annotated[int, Field(ge=1, le=assignments.MAX_POINTS)]] = Field(
        [], description="One for all problems, or one for each. By default 100"
    )


class AssignmentDetail(Schema):
    id: int
    title: str
    opens_at: AwareDatetime
    due_at: AwareDatetime
    problems: list[str]


class ProblemMark(Schema):
    problem: str
    points: float
    max_points: int
    submission: int | None = Field(description="The one that counts")
    tries: int
    is_overridden: bool


class StudentMarks(Schema):
    username: str
    name: str
    student_id: str
    section: str
    points: float
    max_points: int
    percent: float
    problems: list[ProblemMark]


class Marks(Schema):
    items: list[StudentMarks]
    count: int
    is_released: bool


class MistakeGroup(Schema):
    usernames: list[str]
    size: int
    example: int = Field(description="The id of one of their submissions")
    verdict: str
    is_by_behaviour: bool = Field(description="Otherwise they share only a verdict and a test")
    test: int | None = Field(description="The number of the test that the input derives from")
    input: str | None
    expected: str | None
    output: str | None


class Mistakes(Schema):
    items: list[MistakeGroup]
    is_done: bool


@router.post(
    "/classes/{int:class_id}/assignments",
    response={201: AssignmentDetail, **schemas.ERRORS},
    summary="Set an assignment",
)
def create_assignment(request: HttpRequest, class_id: int, body: NewAssignment) -> Status[Any]:
    user = caller(request)
    made = Assignment(classroom=class_for(user, class_id, Rank.TEACHER))
    if body.opens_at.year not in YEARS or body.due_at.year not in YEARS:
        raise ValidationError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")
    columns = body.model_dump(exclude={"problems", "points"})
    withheld = {"withheld_aids": assignments.GIVING_AWAY}
    assignments.save(user, made, columns | withheld, body.problems, body.points, agree)
    return Status(201, columns | {"id": made.pk, "problems": body.problems})


@router.get(
    "/assignments/{int:assignment_id}/marks",
    response={200: Marks, **schemas.ERRORS},
    summary="Get the students' marks (staff)",
)
def get_marks(request: HttpRequest, assignment_id: int) -> dict[str, Any]:
    user = caller(request)
    assignment = assignment_for(user, assignment_id, Rank.ASSISTANT)
    slugs = dict(assignment.exercises.values_list("problem", "problem__slug"))
    items = [
        {
            "username": sheet.student.user.username,
            "name": sheet.student.name,
            "student_id": sheet.student.student_number,
            "section": sheet.student.section,
            "points": sheet.points,
            "max_points": sheet.worth,
            "percent": sheet.percent,
            "problems": [
                {
                    "problem": slugs[mark.problem_id],
                    "points": mark.points,
                    "max_points": mark.worth,
                    "submission": mark.submission_id or None,
                    "tries": mark.tries,
                    "is_overridden": mark.override is not None,
                }
                for mark in sheet.marks
            ],
        }
        for sheet in gradebook.sheets_of(assignment, students_for(user, assignment.classroom))
    ]
    return {"items": items, "count": len(items), "is_released": not assignment.is_held}


def mistakes_now(
    user: User, assignment_id: int, slug: str, has_solvers: bool, is_waiting: bool
) -> dict[str, Any]:
    assignment = assignment_for(user, assignment_id, Rank.ASSISTANT)
    problem = next((x for x in gradebook.problems_of(assignment) if x.slug == slug), None)
    if problem is None:
        raise Http404("Give one of the assignment's problems, as ?problem=SLUG.")
    grouping = mistakes.request(
        user, assignment, problem, has_solvers=has_solvers, is_waiting=is_waiting
    )
    if grouping.has_failed:
        raise RuntimeError(f"{grouping} could not be grouped")
    sees_tests = Aid.TESTS in aids_for(user.pk, problem.revision)
    items = []
    for mistake, members in mistakes.among(grouping, students_for(user, assignment.classroom)):
        is_shown = mistake.is_by_behaviour and (sees_tests or not mistake.is_secret)
        items.append(
            {
                "usernames": sorted(student.user.username for student, _ in members),
                "size": len(members),
                "example": members[0][1],
                "verdict": mistake.verdict,
                "is_by_behaviour": mistake.is_by_behaviour,
                "test": mistake.test_number or None,
            }
            | {
                x: getattr(mistake, x) if is_shown else None
                for x in ("input", "expected", "output")
            }
        )
    return {"items": items, "is_done": grouping.is_done}


@router.get(
    "/assignments/{int:assignment_id}/mistakes",
    response={200: Mistakes, **schemas.ERRORS},
    summary="Get the groups of students who made the same mistake, largest first (staff)",
)
async def get_mistakes(
    request: HttpRequest,
    assignment_id: int,
    problem: str = "",
    solved: bool = False,
    wait: Wait = USUAL_WAIT_S,
) -> dict[str, Any]:
    """With `solved`, it also has those who have solved the problem since they last failed."""
    asked, ends_at = (caller(request), assignment_id, problem, solved), time.monotonic()
    ends_at += min(wait, MAX_WAIT_S)
    state = await sync_to_async(mistakes_now)(*asked, False)
    while not state["is_done"] and time.monotonic() < ends_at:
        await sync_to_async(connections.close_all)()
        await asyncio.sleep(POLL_S)
        state = await sync_to_async(mistakes_now)(*asked, True)
    return state
