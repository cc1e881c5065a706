"""The API's routes for listing, making, changing, joining and unfreezing contests."""

import dataclasses
import json
from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import AwareDatetime, StringConstraints

from judge.access import admission
from judge.access.contests import (
    Seat,
    check_hosting,
    contest_named,
    contests_for,
    organised_by,
    seat_for,
)
from judge.access.problems import may_see
from judge.api import schemas
from judge.api.auth import Token, caller, caller_if_any
from judge.api.pagination import Page, Window
from judge.contests.models import Contest, Phase
from judge.contests.models.entrants import MAX_MEMBERS
from judge.hosting import contest_changes, contests, freezes

router = Router(tags=["contests"])

TEXT = r"^[^\x00]*$"
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=TEXT)
]
Description = Annotated[
    str, StringConstraints(max_length=contests.MAX_DESCRIPTION_CHARACTERS, pattern=TEXT)
]
Rule = Literal["icpc", "ioi"]
TeamSize = Annotated[int, Field(ge=1, le=MAX_MEMBERS, description="How many may form a team")]


class NewContest(schemas.Strict):
    slug: str = Field(pattern=r"^[-a-zA-Z0-9_]+$", max_length=100, examples=["spring-round"])
    title: Title
    description: Description = ""
    rule: Rule
    is_public: bool = Field(True, description="Otherwise it is joined by its code")
    starts_at: AwareDatetime
    freeze_at: AwareDatetime | None = None
    ends_at: AwareDatetime
    problems: list[str] = Field(description="Slugs, in order")
    team_size: TeamSize = 1


class ContestChange(schemas.Strict):
    """Changes to a contest.

    What is left out stays as it is. A `freeze_at` of null takes the freeze away.
    """

    title: Title | None = None
    description: Description | None = None
    rule: Rule | None = None
    is_public: bool | None = None
    starts_at: AwareDatetime | None = None
    freeze_at: AwareDatetime | None = None
    ends_at: AwareDatetime | None = None
    problems: list[str] | None = None
    team_size: TeamSize | None = None


class ContestSummary(Schema):
    slug: str
    title: str
    rule: Rule
    is_public: bool
    team_size: int
    phase: Phase
    is_paused: bool = Field(description="Until it is resumed, what is still ahead is 30 days later")
    starts_at: AwareDatetime
    freeze_at: AwareDatetime | None
    ends_at: AwareDatetime


class ContestDetail(ContestSummary):
    description: str
    problems: list[str] = Field(description="Slugs, in order, of those that you may see")
    has_joined: bool
    code: str | None = Field(description="Only for its organiser")
    warnings: list[str] = Field(description="Only for its organiser")


def summary_of(contest: Contest) -> dict[str, Any]:
    names = ContestSummary.model_fields.keys() - {"is_public"}
    return {name: getattr(contest, name) for name in names} | {"is_public": not contest.join_code}


def detail_of(seat: Seat) -> dict[str, Any]:
    contest = seat.contest
    problems = (each.problem for each in seat.entries())
    return summary_of(contest) | {
        "description": contest.description,
        "problems": [
            each.slug for each in problems if seat.is_organiser or may_see(seat.user, each)
        ],
        "has_joined": bool(seat.participant),
        "code": (seat.is_organiser and contest.join_code) or None,
        "warnings": contests.warnings_about(contest) if seat.is_organiser else [],
    }


DETAIL: dict[Any, Any] = {200: ContestDetail, **schemas.ERRORS}


@router.get(
    "/contests", response={200: Page[ContestSummary], **schemas.ERRORS}, summary="List contests"
)
def list_contests(request: HttpRequest, window: Query[Window]) -> dict[str, Any]:
    """List the public contests and, with a token, those you have joined or made, latest first."""
    every = contests_for(caller_if_any(request)).order_by("-starts_at", "pk")
    return window.page_of(every, summary_of)


@router.post(
    "/contests",
    auth=Token(),
    response={201: ContestDetail, **schemas.ERRORS},
    summary="Make a contest (teachers and admins)",
)
def create_contest(request: HttpRequest, body: NewContest) -> Status[Any]:
    user = caller(request)
    check_hosting(user)
    contest = contests.create(user, body.slug, contests.Plan(**body.model_dump(exclude={"slug"})))
    return Status(201, detail_of(seat_for(user, contest.slug)))


@router.get("/contests/{slug}", response=DETAIL, summary="Get a contest")
def get_contest(request: HttpRequest, slug: str) -> dict[str, Any]:
    return detail_of(seat_for(caller_if_any(request), slug))


@router.patch("/contests/{slug}", auth=Token(), response=DETAIL, summary="Change your contest")
def change_contest(request: HttpRequest, slug: str, body: ContestChange) -> dict[str, Any]:
    user, sent = caller(request), body.model_dump(exclude_unset=True)
    contest = organised_by(user, slug).contest
    changes = {
        name: value for name, value in sent.items() if value is not None or name == "freeze_at"
    }
    with transaction.atomic():
        stored = contests.plan_of(contest_changes.locked(contest))
        contests.change(user, contest, dataclasses.replace(stored, **changes))
    return detail_of(seat_for(user, slug))


def code_in(request: HttpRequest) -> str:
    """The join code in the request's body. Parsed here, as Ninja would require a declared body."""
    try:
        return str(json.loads(request.body or "{}").get("code") or "")
    except (ValueError, AttributeError, RecursionError):
        raise HttpError(400, 'Send no body, or a JSON object such as {"code": "…"}.') from None


@router.post("/contests/{slug}/join", auth=Token(), response=DETAIL, summary="Join a contest")
def join_contest(request: HttpRequest, slug: str) -> dict[str, Any]:
    """Join a contest. If it is not public, send `{"code": "…"}`. Joining twice does no harm."""
    admission.join(caller(request), contest_named(slug), code_in(request))
    return detail_of(seat_for(caller(request), slug))


@router.post(
    "/contests/{slug}/unfreeze",
    auth=Token(),
    response=DETAIL,
    summary="Show all results, after the end",
)
def unfreeze_contest(request: HttpRequest, slug: str) -> dict[str, Any]:
    seat = organised_by(caller(request), slug)
    freezes.thaw(caller(request), seat.contest)
    return detail_of(seat)
