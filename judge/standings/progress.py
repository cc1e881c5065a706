"""Keeps each user's progress in step with their verdicts."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Count, Max

from grader.verdicts import Verdict
from judge.access.contests import is_frozen
from judge.accounts.models import User
from judge.infra import clock
from judge.standings.models import Progress, Total
from judge.submissions.models import Submission
from problems.models import Problem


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


def refresh(pairs: Iterable[tuple[int, int]]) -> None:
    """Works out progress again for each (user id, problem id), leaving out frozen results."""
    problems_of: dict[int, set[int]] = defaultdict(set)
    for user_id, problem_id in pairs:
        problems_of[user_id].add(problem_id)
    for user_id, problem_ids in sorted(problems_of.items()):
        # Two workers with one user's submissions would each miss the other's verdict.
        Total.objects.select_for_update().get_or_create(user_id=user_id)
        Progress.objects.bulk_create(
            [derived(user_id, each) for each in sorted(problem_ids)],
            update_conflicts=True,
            unique_fields=["user", "problem"],
            update_fields=["tries", "solved_at"],
        )
        own = Progress.objects.filter(user_id=user_id)
        sums = own.aggregate(solved=Count("solved_at"), last_solved_at=Max("solved_at"))
        Total.objects.filter(user_id=user_id).update(**sums)


def derived(user_id: int, problem_id: int) -> Progress:
    row = Progress(user_id=user_id, problem_id=problem_id)
    judged = Submission.objects.filter(~is_frozen(), user=user_id, problem=problem_id)
    judged = judged.exclude(current__verdict__in=("", Verdict.JE)).order_by("pk")
    for sent_at, is_solved in judged.values_list("created_at", "current__is_solved"):
        row.tries += 1
        if is_solved:
            row.solved_at = sent_at
            break
    return row
