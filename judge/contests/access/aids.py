"""Which helps a person gets on a problem. What is taken away goes for old results too."""

from django.db import models
from django.db.models import QuerySet

from judge.accounts.models import User
from judge.contests.access.classes import open_on
from judge.contests.access.contests import competing_on
from judge.contests.access.problems import may_see
from judge.prepared import Prepared
from problems.models import Problem, Revision


class Aid(models.TextChoices):
    TESTS = "tests", "The first test that fails"
    ANSWERS = "answers", "The right answer for one's own input"
    STEPS = "steps", "Stepping through one's own code"
    EXPLANATIONS = "explanations", "The smallest failing input, and where the time goes"
    HINTS = "hints", "Hints"
    EDITORIAL = "editorial", "The editorial and the authors' solutions"
    SOLUTIONS = "solutions", "Solutions that others have shared"


# It shows nothing that a debugger on their own computer would not.
IN_A_CONTEST = frozenset({Aid.STEPS})
EXPLAINING = frozenset({Aid.STEPS, Aid.EXPLANATIONS})


@Prepared
def present_settings(problem_id: int) -> QuerySet[Problem, tuple[bool, bool | None, bool | None]]:
    return Problem.objects.filter(pk=problem_id).values_list(
        "is_unpublished", "current__hides_tests", "current__hides_explanations"
    )


def aids_for(user_id: int | None, revision: Revision) -> set[Aid]:
    aids = set(Aid)
    [(is_unpublished, hides_tests, hides_explanations)] = present_settings(revision.problem_id)
    if revision.hides_tests or hides_tests:
        aids.remove(Aid.TESTS)
    if revision.hides_explanations or hides_explanations:
        aids -= EXPLAINING
    if is_unpublished:
        user = User.objects.get(pk=user_id) if user_id else None
        if not may_see(user, Problem.objects.get(pk=revision.problem_id)):
            return set()
    if user_id is None:
        return aids
    if competing_on(user_id, revision.problem_id):
        aids &= IN_A_CONTEST
    for assignment in open_on(user_id, revision.problem_id):
        aids -= set(assignment.withheld_aids)
    return aids
