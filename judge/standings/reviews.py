"""Brings back the problems that were hard going, at growing intervals.

Nothing is stored for this: the schedule follows from the verdicts, so it follows rejudges too.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from grader.verdicts import Verdict
from judge.accounts.models import User
from judge.infra import clock
from judge.standings.models import Progress
from judge.standings.problem_lists import LISTED

MANY_TRIES = 3
INTERVALS = [timedelta(days=days) for days in (2, 7, 21, 60)]
WAS_HARD = Q(took_help=True) | Q(tries__gte=MANY_TRIES)


@dataclass(frozen=True)
class Review:
    progress: Progress
    due_at: datetime
    # Counting from 1.
    round: int

    @property
    def is_due(self) -> bool:
        return self.due_at <= clock.now()

    @property
    def rounds(self) -> int:
        return len(INTERVALS)


def listed(rows: QuerySet[Progress]) -> QuerySet[Progress]:
    """Those on problems that are listed, with what a list needs of each."""
    shown = rows.filter(problem__is_hidden=False, problem__is_archived=False)
    own = (each.name for each in Progress._meta.concrete_fields)
    return shown.select_related("problem__current").only(*own, *(f"problem__{x}" for x in LISTED))


def reviews_of(user: User) -> list[Review]:
    """The next review of each problem that has one to come, the earliest first."""
    hard = user.progress.filter(WAS_HARD, solved_at__isnull=False, is_dropped=False)
    sent = user.submissions.filter(problem__in=hard.values("problem"))
    sent = sent.exclude(current__verdict__in=("", Verdict.JE)).order_by("pk")
    history = defaultdict(list)
    for problem_id, sent_at, is_solved in sent.values_list(
        "problem", "created_at", "current__is_solved"
    ):
        history[problem_id].append((sent_at, is_solved))
    found = (next_review(each, history[each.problem_id]) for each in listed(hard))
    return sorted(filter(None, found), key=lambda each: each.due_at)


def next_review(progress: Progress, history: Iterable[tuple[datetime, bool]]) -> Review | None:
    """Solving it again once it is due is a review. Many tries start the intervals again."""
    assert progress.solved_at
    step, due_at, tries = 0, progress.solved_at + INTERVALS[0], 0
    for sent_at, is_solved in history:
        if sent_at < due_at:
            continue
        tries += 1
        if is_solved:
            step, tries = (0 if tries >= MANY_TRIES else step + 1), 0
            if step == len(INTERVALS):
                return None
            due_at = sent_at + INTERVALS[step]
    return Review(progress, due_at, step + 1)
