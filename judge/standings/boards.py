"""A contest's scoreboard as one person may see it."""

import functools
import json
import math
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from django.db.models import TextField, Value
from django.db.models.functions import Cast
from django.utils import timezone

from judge.contests.access.contests import Seat
from judge.contests.models import Contest, Participant, Phase, Rule
from judge.standings.scoreboard import Attempt, Column, Row, View, rank

KEPT_CONTESTS = 4
# Renaming or deactivating someone, or publishing a revision, leaves the contest's version alone.
KEPT_S = 10


@dataclass(frozen=True)
class Board:
    columns: list[Column]
    rows: list[Row]
    is_frozen: bool


@dataclass
class Field:
    """The original participants and all that they sent, at one version of the contest."""

    version: tuple[datetime, int]
    names: dict[int, str]
    columns: list[Column]
    attempts: list[Attempt]
    loaded_at: float = field(default_factory=time.monotonic)
    # By whether the freeze is heeded.
    ranked: dict[bool, list[Row]] = field(default_factory=dict)


fields: dict[int, Field] = {}
# One verdict makes every open scoreboard ask at once, and one of them does the work.
loading = threading.Lock()


def board_for(seat: Seat, *, unfrozen: bool = False) -> Board:
    contest = seat.contest
    if seat.participant and seat.is_virtual:
        return virtual_board(contest, seat.participant)
    return board_of(contest, unfrozen=unfrozen and seat.is_organiser)


def board_of(contest: Contest, *, unfrozen: bool = False) -> Board:
    with loading:
        found = field_of(contest)
        if unfrozen not in found.ranked:
            view = view_of(contest, is_freezing=not (unfrozen or contest.is_thawed))
            found.ranked[unfrozen] = rank(found.names, found.columns, found.attempts, view)
    # Even the number of problems is kept back until the start.
    columns = [] if contest.phase is Phase.UPCOMING else found.columns
    return Board(columns, found.ranked[unfrozen], contest.is_frozen and not unfrozen)


def virtual_board(contest: Contest, own: Participant) -> Board:
    """The field as it stood at the same time on their clock, and they among it."""
    with loading:
        found = field_of(contest)
    is_running = own.phase is Phase.RUNNING
    view = view_of(contest, is_freezing=is_running or not contest.is_thawed)
    if is_running:
        elapsed_s = (timezone.now() - own.starts_at).total_seconds()
        view = replace(view, until_s=elapsed_s, revealed=())
    else:
        view = replace(
            view,
            revealed={*view.revealed, *((own.user_id, each.problem_id) for each in found.columns)},
        )
    others = [each for each in found.attempts if each[0] != own.user_id]
    attempts = sorted(
        others + attempts_in(contest, own.starts_at, user=own.user_id), key=lambda each: each[2]
    )
    rows = rank(found.names | {own.user_id: own.user.username}, found.columns, attempts, view)
    return Board(found.columns, rows, view.until_s >= view.frozen_from_s)


def view_of(contest: Contest, *, is_freezing: bool) -> View:
    freeze_at = contest.freeze_at if is_freezing else None
    return View(
        is_by_score=contest.rule == Rule.IOI,
        until_s=contest.length.total_seconds(),
        frozen_from_s=(freeze_at - contest.starts_at).total_seconds() if freeze_at else math.inf,
        revealed={(user_id, problem_id) for user_id, problem_id in contest.revealed},
    )


def field_of(contest: Contest) -> Field:
    version = (contest.created_at, contest.board_version)
    found = fields.pop(contest.pk, None)
    if not (found and found.version == version and time.monotonic() - found.loaded_at < KEPT_S):
        people = contest.participants.filter(is_late=False, user__is_active=True)
        names = dict(people.values_list("user_id", "user__username"))
        found = Field(version, names, columns_of(contest), attempts_in(contest, contest.starts_at))
    fields[contest.pk] = found
    if len(fields) > KEPT_CONTESTS:
        del fields[next(iter(fields))]
    return found


def columns_of(contest: Contest) -> list[Column]:
    entries = contest.entries.select_related("problem__current")
    return [
        Column(
            each.problem_id,
            each.label,
            {group.name: group.points for group in each.problem.revision.scored_groups},
        )
        for each in entries.only("contest", "position", "problem__current__groups")
    ]


def attempts_in(contest: Contest, start: datetime, **among: int) -> list[Attempt]:
    sent = contest.submissions.filter(
        created_at__gte=start, created_at__lt=start + contest.length, **among
    )
    # As text, because Django takes far longer to convert a time or JSON than the query takes.
    groups = Cast("current__group_scores", TextField()) if contest.rule == Rule.IOI else Value("{}")
    rows = sent.order_by("created_at").values_list(
        "user",
        "problem",
        Cast("created_at", TextField()),
        "current__verdict",
        "current__is_solved",
        "current__score",
        groups,
    )
    zero, parse = start.astimezone(UTC).replace(tzinfo=None), datetime.fromisoformat
    return [
        (
            user,
            problem,
            (parse(sent_at.removesuffix("+00")) - zero).total_seconds(),
            verdict,
            is_solved,
            score,
            scores_in(groups),
        )
        for user, problem, sent_at, verdict, is_solved, score, groups in rows
    ]


@functools.lru_cache(maxsize=4096)
def scores_in(stored: str) -> Mapping[str, float]:
    return dict(json.loads(stored))
