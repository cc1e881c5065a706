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

from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from judge.access.contests import Seat
from judge.contests import pauses
from judge.contests.models import Contest, Participant, Phase, Rule, Timing
from judge.contests.models.entrants import key_of, public_id_of
from judge.infra import clock
from judge.standings.scoreboard import Attempt, Column, Head, Place, Row, View, rank, row_of
from judge.submissions.models import ContestAttempt, attempts_of

KEPT_CONTESTS = 8
# Renaming or deactivating someone, or publishing a revision, leaves the contest's version alone.
KEPT_S = 10


@dataclass(frozen=True)
class Board:
    columns: list[Column]
    places: list[Place]
    is_frozen: bool

    @property
    def categories(self) -> list[str]:
        return sorted({each.row.head.category for each in self.places} - {""}, key=str.casefold)

    def within(self, category: str) -> "Board":
        """The board of one category, ranked by itself. With "", the whole board."""
        rows = (each.row for each in self.places if each.row.head.category == category)
        return replace(self, places=rank(rows)) if category else self


class Field:
    """A cache of a contest's entrants and their attempts. It rereads only what changed."""

    def __init__(self, contest: Contest) -> None:
        self.identity = identity_of(contest)
        self.version, self.read_at = -1, 0.0
        self.heads: list[Head] = []
        self.columns: list[Column] = []
        # By the entrant's key, and then by submission.
        self.attempts: dict[int, dict[int, Attempt]] = defaultdict(dict)
        # By whether it is the unfrozen board: its view, and each entrant's row.
        self.rows: dict[bool, tuple[View, dict[int, Row]]] = {}

    def catch_up(self, contest: Contest) -> None:
        if contest.board_version <= self.version and time.monotonic() - self.read_at < KEPT_S:
            return
        self.heads = heads_in(contest)
        if (columns := columns_of(contest)) != self.columns:
            self.columns, self.rows = columns, {}
        since = {"board_version__gt": self.version} if self.version >= 0 else {}
        live = contest.attempts.filter(timing=Timing.LIVE, **since)
        for pk, key, attempt in attempts_in(live, contest, contest.starts_at, contest.pauses_s):
            self.attempts[key][pk] = attempt
            for _, rows in self.rows.values():
                rows.pop(key, None)
        self.version, self.read_at = max(self.version, contest.board_version), time.monotonic()

    def rows_in(self, view: View, known: dict[int, Row]) -> dict[int, Row]:
        return {
            head.key: row
            if (row := known.get(head.key)) and row.head == head
            else row_of(head, self.columns, self.attempts[head.key].values(), view)
            for head in self.heads
        }


def heads_in(contest: Contest, *, is_disqualified: bool = False) -> list[Head]:
    which = ~Q(disqualified_for="") if is_disqualified else Q(disqualified_for="")
    details = ("institution", "category", "is_guest")
    alone = contest.field().filter(which, team=None, user__is_active=True)
    people = alone.values_list("user", "pk", "user__username", *details)
    teams = contest.teams.filter(which).values_list("pk", "name", *details)
    return [
        *(Head(user_id, public_id_of(pk, is_team=False), *rest) for user_id, pk, *rest in people),
        *(Head(key_of(0, pk), public_id_of(pk, is_team=True), *rest) for pk, *rest in teams),
    ]


fields: dict[int, Field] = {}
# One verdict makes every open scoreboard ask at once, and one of them does the work.
reading = threading.Lock()


def identity_of(contest: Contest) -> object:
    # Each of the jury's changes is news, and may be to any attempt.
    times = contest.created_at, contest.starts_at, contest.ends_at
    return times, contest.rule, contest.news_version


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
    own_view = view if is_running else replace(view, frozen_from_s=math.inf, until_s=math.inf)
    rows[own.key] = row_for(own, found.columns, own_view)
    return Board(found.columns, rank(rows.values()), view.until_s >= view.frozen_from_s)


def row_for(own: Participant, columns: list[Column], view: View) -> Row:
    contest, sent = own.contest, attempts_of(own).filter(timing=own.timing)
    found = attempts_in(sent, contest, own.starts_at, () if own.is_virtual else contest.pauses_s)
    attempts = (each for _, key, each in found if key == own.key)
    return row_of(Head(own.key, own.public_id, own.user.username), columns, attempts, view)


def points_for(seat: Seat) -> dict[int, tuple[float, float]]:
    """By the problem's id: their own points, which no freeze hides from them, and the most."""
    columns, own = columns_of(seat.contest), seat.participant
    cells = row_for(own, columns, view_of(seat.contest, is_freezing=False)).cells if own else {}
    return {
        x.problem_id: (cells[x.problem_id].score if x.problem_id in cells else 0, x.max_points)
        for x in columns
    }


def view_of(contest: Contest, *, is_freezing: bool) -> View:
    freeze_at = contest.freeze_at if is_freezing else None
    return View(
        is_by_score=contest.rule == Rule.IOI,
        until_s=contest.length.total_seconds(),
        frozen_from_s=contest.time_at(freeze_at).total_seconds() if freeze_at else math.inf,
        revealed={(key, problem_id) for key, problem_id in contest.revealed},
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
    attempts: QuerySet[ContestAttempt], contest: Contest, start: datetime, paused: pauses.Pauses
) -> Iterator[tuple[int, int, Attempt]]:
    """Yields a submission's id, its entrant's key and an Attempt, timed from `start`."""
    # As text, because Django takes far longer to convert a time or JSON than the query takes.
    scores = Cast("submission__current__group_scores", TextField())
    rows = attempts.filter(ignored_for="").order_by("submission").values_list(
        "submission", "submission__user", "team", "submission__problem",
        Cast("submission__created_at", TextField()), "submission__current__verdict",
        "submission__current__is_solved", "submission__current__score",
        scores if contest.rule == Rule.IOI else Value("{}"),
    )  # fmt: skip
    zero = start.astimezone(UTC).replace(tzinfo=None)
    for pk, user, team, problem, sent_at, verdict, is_solved, score, stored in rows:
        sent_s = (datetime.fromisoformat(sent_at.removesuffix("+00")) - zero).total_seconds()
        if paused:
            # To the microsecond, as the end and the freeze are.
            sent_s = round(pauses.without(paused, sent_s), 6)
        yield (
            pk,
            key_of(user, team),
            (sent_s, problem, verdict, is_solved, score, scores_in(stored)),
        )


@functools.lru_cache(maxsize=4096)
def scores_in(stored: str) -> Mapping[str, float]:
    return dict(json.loads(stored))
