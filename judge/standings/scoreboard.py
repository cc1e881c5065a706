"""Ranks a contest's field. A pure function of the attempts, so no order of grading matters."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter

from grader.scores import FULL_SCORE, SCORE_DIGITS
from grader.verdicts import Verdict

PENALTY_MINUTES = 20
FREE_VERDICTS = frozenset({Verdict.CE.value, Verdict.JE.value})

# The seconds on the contest's clock, a problem's id, the verdict ("" until there is one), whether
# it solves the problem, its score, and its score by group. Tuples, as there are many.
Attempt = tuple[float, int, str, bool, float | None, Mapping[str, float]]


@dataclass(frozen=True)
class Column:
    problem_id: int
    label: str
    # By group, as the problem is now.
    points: Mapping[str, float]

    @property
    def max_points(self) -> float:
        return sum(self.points.values()) or FULL_SCORE


@dataclass(frozen=True)
class View:
    """Which part of a contest a scoreboard shows, and how. Times are seconds since the start."""

    is_by_score: bool
    until_s: float
    frozen_from_s: float = math.inf
    # Each (entrant's key, problem's id) that the freeze no longer hides.
    revealed: Collection[tuple[int, int]] = frozenset()


@dataclass(frozen=True, slots=True)
class Head:
    """Whose a row is."""

    key: int
    public_id: str
    name: str
    institution: str = ""
    category: str = ""
    is_guest: bool = False


@dataclass(slots=True)
class Cell:
    # Those that count, up to and including the one that solves it.
    tries: int = 0
    pending: int = 0
    is_frozen: bool = False
    solved_s: float | None = None
    score: float = 0
    # When the score last went up.
    scored_s: float = 0
    best_groups: dict[str, float] | None = None

    @property
    def minute(self) -> int | None:
        return None if self.solved_s is None else int(self.solved_s // 60)


@dataclass(slots=True)
class Row:
    head: Head
    # By the problem's id, for those that they have tried.
    cells: dict[int, Cell] = field(default_factory=dict)
    # By the problem's id, when they sent the first attempt that solves it or may yet turn out to.
    claims: dict[int, float] = field(default_factory=dict)
    solved: int = 0
    penalty_minutes: int = 0
    last_minute: int = 0
    score: float = 0


@dataclass(slots=True)
class Place:
    # None for a guest.
    rank: int | None
    row: Row
    # The ids of the problems that they were the first to solve.
    firsts: list[int]


def row_of(head: Head, columns: Sequence[Column], attempts: Iterable[Attempt], view: View) -> Row:
    """One entrant's row, from their attempts. Attempts on problems with no column are left out."""
    row, points = Row(head), {each.problem_id: each.points for each in columns}
    for sent_s, problem_id, verdict, is_solved, score, groups in sorted(
        attempts, key=itemgetter(0)
    ):
        if problem_id not in points or not 0 <= sent_s < view.until_s:
            continue
        cell = row.cells.get(problem_id)
        if cell is None:
            cell = row.cells[problem_id] = Cell()
        elif cell.solved_s is not None:
            continue
        is_frozen = sent_s >= view.frozen_from_s and (head.key, problem_id) not in view.revealed
        if is_frozen or not verdict:
            cell.pending += 1
            cell.is_frozen |= is_frozen
            row.claims.setdefault(problem_id, sent_s)
        elif verdict not in FREE_VERDICTS:
            cell.tries += 1
            if view.is_by_score:
                before = cell.score
                is_solved |= add_score(cell, points[problem_id], score or 0, groups)
                cell.scored_s = sent_s if cell.score > before else cell.scored_s
            if is_solved:
                cell.solved_s = sent_s
                row.claims.setdefault(problem_id, sent_s)
    add_up(row, view.is_by_score)
    return row


def rank(rows: Iterable[Row]) -> list[Place]:
    """Guests stand where their results put them, but take no rank and no star from anyone."""
    ordered = sorted(rows, key=lambda row: (standing(row), row.head.name.casefold()))
    ranked = [row for row in ordered if not row.head.is_guest]
    earliest: dict[int, float] = {}
    ranks: dict[tuple[float, int, int], int] = {}
    for at, row in enumerate(ranked, 1):
        ranks.setdefault(standing(row), at)
        for problem_id, sent_s in row.claims.items():
            if sent_s < earliest.get(problem_id, math.inf):
                earliest[problem_id] = sent_s
    return [
        Place(None, row, [])
        if row.head.is_guest
        else Place(
            ranks[standing(row)],
            row,
            [each for each in row.claims if row.cells[each].solved_s == earliest[each]],
        )
        for row in ordered
    ]


def add_score(
    cell: Cell, points: Mapping[str, float], score: float, groups: Mapping[str, float]
) -> bool:
    """Adds an attempt's score to its cell. Returns whether every group has all its points."""
    cell.score = max(cell.score, score)
    # Where a package's own grader makes the total, groups from two submissions cannot be added.
    if not (groups and points and math.isclose(sum(groups.values()), score, abs_tol=1e-4)):
        return False
    best = cell.best_groups = cell.best_groups or dict.fromkeys(points, 0.0)
    for name, most in points.items():
        if (got := groups.get(name, 0)) > best[name]:
            best[name] = min(got, most)
    total = round(sum(best.values()), SCORE_DIGITS)
    cell.score = max(cell.score, total)
    return 0 < round(sum(points.values()), SCORE_DIGITS) <= total


def add_up(row: Row, is_by_score: bool) -> None:
    solved = [cell for cell in row.cells.values() if cell.solved_s is not None]
    row.solved = len(solved)
    if is_by_score:
        row.score = round(math.fsum(cell.score for cell in row.cells.values()), SCORE_DIGITS)
        return
    minutes = [cell.minute or 0 for cell in solved]
    rejected = sum(cell.tries for cell in solved) - len(solved)
    row.score, row.last_minute = row.solved, max(minutes, default=0)
    row.penalty_minutes = sum(minutes) + PENALTY_MINUTES * rejected


def standing(row: Row) -> tuple[float, int, int]:
    return -row.score, row.penalty_minutes, row.last_minute


def next_to_reveal(places: Sequence[Place], columns: Sequence[Column]) -> tuple[int, int] | None:
    """The entrant's key and problem's id of the next frozen cell: bottom up, and from the left."""
    for row in (each.row for each in reversed(places)):
        for column in columns:
            if (cell := row.cells.get(column.problem_id)) and cell.is_frozen:
                return row.head.key, column.problem_id
    return None
