"""A contest's scoreboard as one person may see it."""

import functools
import json
import math
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Cast

from judge.access.contests import Seat
from judge.contests.models import Contest, Participant, Phase, Rule, Timing
from judge.infra import clock
from judge.standings.scoreboard import Attempt, Column, Place, Row, View, rank, row_of
from judge.submissions.models import ContestAttempt

KEPT_CONTESTS = 8
# Renaming or deactivating someone, or publishing a revision, leaves the contest's version alone.
KEPT_S = 10


@dataclass(frozen=True)
class Board:
    columns: list[Column]
    places: list[Place]
    is_frozen: bool


class Field:
    """A cache of a contest's real participants and their attempts. It rereads only what changed."""

    def __init__(self, contest: Contest) -> None:
        self.identity = identity_of(contest)
        self.version, self.read_at = -1, 0.0
        self.names: dict[int, str] = {}
        self.columns: list[Column] = []
        # By user, and then by submission.
        self.attempts: dict[int, dict[int, Attempt]] = defaultdict(dict)
        # By whether it is the unfrozen board: its view, and each user's row.
        self.rows: dict[bool, tuple[View, dict[int, Row]]] = {}

    def catch_up(self, contest: Contest) -> None:
        if contest.board_version <= self.version and time.monotonic() - self.read_at < KEPT_S:
            return
        people = contest.field().filter(user__is_active=True)
        self.names = dict(people.values_list("user_id", "user__username"))
        if (columns := columns_of(contest)) != self.columns:
            self.columns, self.rows = columns, {}
        since = {"board_version__gt": self.version} if self.version >= 0 else {}
        live = contest.attempts.filter(timing=Timing.LIVE, **since)
        for pk, user_id, attempt in attempts_in(contest, live, contest.starts_at):
            self.attempts[user_id][pk] = attempt
            for _, rows in self.rows.values():
                rows.pop(user_id, None)
        self.version, self.read_at = max(self.version, contest.board_version), time.monotonic()

    def rows_in(self, view: View, known: dict[int, Row]) -> dict[int, Row]:
        return {
            user_id: row
            if (row := known.get(user_id)) and row.name == name
            else row_of(user_id, name, self.columns, self.attempts[user_id].values(), view)
            for user_id, name in self.names.items()
        }


fields: dict[int, Field] = {}
# One verdict makes every open scoreboard ask at once, and one of them does the work.
reading = threading.Lock()


def identity_of(contest: Contest) -> object:
    return contest.created_at, contest.starts_at, contest.ends_at, contest.rule


def field_of(contest: Contest) -> Field:
    found = fields.pop(contest.pk, None)
    if found is None or found.identity != identity_of(contest):
        found = Field(contest)
    found.catch_up(contest)
    fields[contest.pk] = found
    if len(fields) > KEPT_CONTESTS:
        del fields[next(iter(fields))]
    return found


def board_for(seat: Seat, *, unfrozen: bool = False) -> Board:
    contest = seat.contest
    if seat.participant and seat.replays_board:
        return virtual_board(contest, seat.participant)
    return board_of(contest, unfrozen=unfrozen and seat.is_organiser)


def board_of(contest: Contest, *, unfrozen: bool = False) -> Board:
    view = view_of(contest, is_freezing=not (unfrozen or contest.is_thawed))
    with reading:
        found = field_of(contest)
        before, known = found.rows.get(unfrozen, (None, {}))
        rows = found.rows_in(view, known if before == view else {})
        found.rows[unfrozen] = view, rows
        places = rank(rows.values())
    # Even the number of problems is kept back until the start.
    columns = [] if contest.phase is Phase.UPCOMING else found.columns
    return Board(columns, places, contest.is_frozen and not unfrozen)


def places_in(contest: Contest) -> tuple[list[Place], list[Place]]:
    """The ranking as everyone sees it, and unfrozen. It is not cached: the caller may roll back."""
    found = Field(contest)
    found.catch_up(contest)
    public, true = (
        rank(found.rows_in(view_of(contest, is_freezing=is_freezing), {}).values())
        for is_freezing in (not contest.is_thawed, False)
    )
    return public, true


def virtual_board(contest: Contest, own: Participant) -> Board:
    """A virtual participant's scoreboard: their row among the real ones at the same minute."""
    is_running = own.phase is Phase.RUNNING
    view = view_of(contest, is_freezing=is_running or not contest.is_thawed)
    if is_running:
        view = replace(view, until_s=(clock.now() - own.starts_at).total_seconds(), revealed=())
    with reading:
        found = field_of(contest)
        rows = found.rows_in(view, {})
    sent = contest.attempts.filter(timing=Timing.VIRTUAL, submission__user=own.user_id)
    attempts = (each for _, _, each in attempts_in(contest, sent, own.starts_at))
    own_view = view if is_running else replace(view, frozen_from_s=math.inf, until_s=math.inf)
    rows[own.user_id] = row_of(own.user_id, own.user.username, found.columns, attempts, own_view)
    return Board(found.columns, rank(rows.values()), view.until_s >= view.frozen_from_s)


def view_of(contest: Contest, *, is_freezing: bool) -> View:
    freeze_at = contest.freeze_at if is_freezing else None
    return View(
        is_by_score=contest.rule == Rule.IOI,
        until_s=contest.length.total_seconds(),
        frozen_from_s=(freeze_at - contest.starts_at).total_seconds() if freeze_at else math.inf,
        revealed={(user_id, problem_id) for user_id, problem_id in contest.revealed},
    )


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


def attempts_in(
    contest: Contest, attempts: QuerySet[ContestAttempt], start: datetime
) -> Iterator[tuple[int, int, Attempt]]:
    """Yields a submission's id, its user's id and an Attempt, with times counted from `start`."""
    # As text, because Django takes far longer to convert a time or JSON than the query takes.
    scores = Cast("submission__current__group_scores", TextField())
    rows = attempts.values_list(
        "submission", "submission__user", "submission__problem",
        Cast("submission__created_at", TextField()), "submission__current__verdict",
        "submission__current__is_solved", "submission__current__score",
        scores if contest.rule == Rule.IOI else Value("{}"),
    )  # fmt: skip
    zero = start.astimezone(UTC).replace(tzinfo=None)
    for pk, user, problem, sent_at, verdict, is_solved, score, stored in rows:
        sent_s = (datetime.fromisoformat(sent_at.removesuffix("+00")) - zero).total_seconds()
        yield pk, user, (sent_s, problem, verdict, is_solved, score, scores_in(stored))


@functools.lru_cache(maxsize=4096)
def scores_in(stored: str) -> Mapping[str, float]:
    return dict(json.loads(stored))
