"""Keeps each user's progress in step with their verdicts."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db import connection
from django.db.models import Count, Max, QuerySet, Subquery

from grader.verdicts import Verdict
from judge.access.contests import is_frozen
from judge.accounts.models import User
from judge.infra import clock
from judge.infra.queries import built_once
from judge.standings.models import Progress, Total
from judge.submissions.models import Submission
from problems.models import Problem

DERIVED = ("tries", "solved_at")


@built_once
def judged() -> QuerySet[Submission, tuple[datetime, bool]]:
    return (
        Submission.objects.filter(~is_frozen())
        .exclude(current__verdict__in=("", Verdict.JE))
        .order_by("pk")
        .values_list("created_at", "current__is_solved")
    )


def opening(user: User, problem: Problem) -> Progress:
    """The user's progress on a problem that they are opening. It writes only the first time."""
    found = user.progress.get_or_create(problem=problem, defaults={"opened_at": clock.now()})[0]
    if found.opened_at is None and found.solved_at is None:
        found.opened_at = clock.now()
        found.save(update_fields=["opened_at"])
    return found


def touch(user: User, problem: Problem) -> None:
    Progress.objects.bulk_create(
        [Progress(user=user, problem=problem)],
        update_conflicts=True,
        unique_fields=["user", "problem"],
        update_fields=["touched_at"],
    )


def note_help(user: User, problem: Problem) -> None:
    user.progress.filter(problem=problem, solved_at=None, took_help=False).update(took_help=True)


def refresh(pairs: Iterable[tuple[int, int]]) -> None:
    """Works out progress again for each (user id, problem id), leaving out frozen results."""
    problems_of: dict[int, set[int]] = defaultdict(set)
    for user_id, problem_id in pairs:
        problems_of[user_id].add(problem_id)
    for user_id, problem_ids in sorted(problems_of.items()):
        lock(user_id, problem_ids)
        store([derived(user_id, each) for each in sorted(problem_ids)], *DERIVED)
        add_up(user_id)


def note_verdict(submission: Submission, *, is_solved: bool) -> None:
    """As refresh(), for a first verdict. That changes the total only if it solves the problem."""
    lock(submission.user_id, [submission.problem_id])
    row = derived(submission.user_id, submission.problem_id)
    store([row], *DERIVED, "touched_at")
    if is_solved and row.solved_at == submission.created_at:
        add_up(submission.user_id)


def lock(user_id: int, problem_ids: Iterable[int]) -> None:
    """Two workers with one user's submissions would each miss the other's verdict."""
    if connection.features.has_select_for_update:  # SQLite has only one writer.
        # This changes nothing, but makes and locks the rows in one statement.
        store([Progress(user_id=user_id, problem_id=each) for each in sorted(problem_ids)], "user")


def store(rows: list[Progress], *fields: str) -> None:
    Progress.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["user", "problem"],
        update_fields=fields,
    )


def add_up(user_id: int) -> None:
    own = Progress.objects.filter(user_id=user_id).values("user")
    total = Total(user_id=user_id)
    total.solved = Subquery(own.annotate(sum=Count("solved_at")).values("sum"))
    total.last_solved_at = Subquery(own.annotate(last=Max("solved_at")).values("last"))
    # Where writers overlap, the first may have waited for the row with sums that are out of date.
    for _ in range(2 if connection.features.has_select_for_update else 1):
        Total.objects.bulk_create(
            [total],
            update_conflicts=True,
            unique_fields=["user"],
            update_fields=["solved", "last_solved_at"],
        )


def derived(user_id: int, problem_id: int) -> Progress:
    row = Progress(user_id=user_id, problem_id=problem_id)
    for sent_at, is_solved in judged().filter(user=user_id, problem=problem_id):
        row.tries += 1
        if is_solved:
            row.solved_at = sent_at
            break
    return row
