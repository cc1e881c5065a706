"""Ranks a contest's field. A pure function of the attempts, so no order of grading matters."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from grader.scoring import SCORE_DIGITS
from grader.verdicts import Verdict

PENALTY_MINUTES = 20
FREE_VERDICTS = frozenset({Verdict.CE.value, Verdict.JE.value})

# A user's id, a problem's id, the seconds since that user's start, the verdict ("" until there is
# one), whether it solves the problem, its score, and its score by group. Tuples, as there are many.
Attempt = tuple[int, int, float, str, bool, float | None, Mapping[str, float]]


@dataclass(frozen=True)
class Column:
    problem_id: int
    label: str
    # By group, as the problem is now.
    points: Mapping[str, float]


@dataclass(frozen=True)
class View:
    """What of a contest is looked at. Times are seconds since the start."""

    is_by_score: bool
    until_s: float
    frozen_from_s: float = math.inf
    # Each (user's id, problem's id) that the freeze no longer hides.
    revealed: Collection[tuple[int, int]] = frozenset()


@dataclass(slots=True)
class Cell:
    # Those that count, up to and including the one that solves it.
    tries: int = 0
    pending: int = 0
    is_frozen: bool = False
    solved_s: float | None = None
    is_first: bool = False
    score: float = 0
    best_groups: dict[str, float] | None = None

    @property
    def minute(self) -> int | None:
        return None if self.solved_s is None else int(self.solved_s // 60)


@dataclass(slots=True)
class Row:
    user_id: int
    name: str
    # By the problem's id, for those that they have tried.
    cells: dict[int, Cell] = field(default_factory=dict)
    rank: int = 0
    solved: int = 0
    penalty_minutes: int = 0
    last_minute: int = 0
    score: float = 0


def rank(
    names: Mapping[int, str], columns: Sequence[Column], attempts: Iterable[Attempt], view: View
) -> list[Row]:
    """`attempts` come earliest first. Those of other users or on other problems are left out."""
    rows = {user_id: Row(user_id, name) for user_id, name in names.items()}
    fill(rows, {each.problem_id: each for each in columns}, attempts, view)
    for row in rows.values():
        add_up(row, view.is_by_score)
    ranked = sorted(rows.values(), key=lambda row: (*standing(row), row.name.casefold()))
    for at, row in enumerate(ranked):
        is_tie = at > 0 and standing(row) == standing(ranked[at - 1])
        row.rank = ranked[at - 1].rank if is_tie else at + 1
    return ranked


def fill(
    rows: Mapping[int, Row], columns: Mapping[int, Column], attempts: Iterable[Attempt], view: View
) -> None:
    # Problems whose first solve is known, or may still turn out to be an attempt that is pending.
    claimed: set[int] = set()
    for user_id, problem_id, sent_s, verdict, is_solved, score, groups in attempts:
        row = rows.get(user_id)
        if row is None or problem_id not in columns or not 0 <= sent_s < view.until_s:
            continue
        cell = row.cells.get(problem_id)
        if cell is None:
            cell = row.cells[problem_id] = Cell()
        elif cell.solved_s is not None:
            continue
        is_frozen = sent_s >= view.frozen_from_s and (user_id, problem_id) not in view.revealed
        if is_frozen or not verdict:
            cell.pending += 1
            cell.is_frozen |= is_frozen
            claimed.add(problem_id)
        elif verdict not in FREE_VERDICTS:
            cell.tries += 1
            if view.is_by_score:
                is_solved |= add_score(cell, columns[problem_id].points, score or 0, groups)
            if is_solved:
                cell.solved_s, cell.is_first = sent_s, problem_id not in claimed
                claimed.add(problem_id)


def add_score(
    cell: Cell, points: Mapping[str, float], score: float, groups: Mapping[str, float]
) -> bool:
    """Whether every group now has all its points."""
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


def next_to_reveal(rows: Sequence[Row], columns: Sequence[Column]) -> tuple[int, int] | None:
    """From the bottom up, and in each row from the left."""
    for row in reversed(rows):
        for column in columns:
            if (cell := row.cells.get(column.problem_id)) and cell.is_frozen:
                return row.user_id, column.problem_id
    return None
