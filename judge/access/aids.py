"""Which aids a person gets on a problem. A withheld aid is withheld on earlier results too."""

from collections import defaultdict
from datetime import timedelta

from django.db import models
from django.db.models import ExpressionWrapper, Max, Q, QuerySet, Value
from django.db.models.functions import Cast, Coalesce, Greatest

from judge.access.classes import open_on, set_for
from judge.access.contests import competing_on
from judge.access.problems import may_see
from judge.accounts.models import User
from judge.classes.models import Assignment, Exercise
from judge.contests.models import Contest, Entry, Participant, Phase
from judge.infra import clock
from problems.models import Problem, Revision


class Aid(models.TextChoices):
    TESTS = "tests", "The first test that fails"
    ANSWERS = "answers", "The right answer for one's own input"
    STEPS = "steps", "Stepping through one's own code"
    EXPLANATIONS = "explanations", "The smallest failing input, and where the time goes"
    HINTS = "hints", "Hints"
    EDITORIAL = "editorial", "The editorial and the authors' solutions"
    SOLUTIONS = "solutions", "Solutions that others have shared"


# Stepping shows nothing that a debugger on the participant's own computer would not.
IN_A_CONTEST = frozenset({Aid.STEPS})
NEVER_IN_AN_EXAM = frozenset({Aid.EXPLANATIONS, Aid.HINTS, Aid.EDITORIAL, Aid.SOLUTIONS})
EXPLAINING = frozenset({Aid.STEPS, Aid.EXPLANATIONS})
# Queries leave out only what ended this long ago. The models decide exactly what is still running.
MARGIN = timedelta(days=2)
# Most problems are in no contest or assignment, and then this one query is all that it takes.
FACTS = Problem.objects.values_list(
    "is_hidden", "current__hides_tests", "current__hides_explanations", "entries", "exercises"
)


def why_withheld(*, is_signed_in: bool) -> str:
    if is_signed_in:
        return "This opens once your contest or assignment is over."
    return "A contest or an assignment is using this problem, so help with it needs a sign-in."


def aids_for(user_id: int | None, revision: Revision) -> set[Aid]:
    aids = set(Aid)
    is_hidden, hides_tests, hides_explanations, is_in_contest, is_in_assignment = FACTS.filter(
        pk=revision.problem_id
    )[0]
    if revision.hides_tests or hides_tests:
        aids.remove(Aid.TESTS)
    if revision.hides_explanations or hides_explanations:
        aids -= EXPLAINING
    if is_hidden:
        user = User.objects.get(pk=user_id) if user_id else None
        if not may_see(user, Problem.objects.get(pk=revision.problem_id)):
            return set()
    if user_id is None:
        return aids - withheld_by_problem(None, revision.problem_id)[revision.problem_id]
    if is_in_contest and competing_on(user_id, revision.problem_id):
        aids &= IN_A_CONTEST
    for assignment in open_on(user_id, revision.problem_id) if is_in_assignment else ():
        aids -= set(assignment.withheld_aids)
    return aids


def untagged_for(user: User | None) -> set[int]:
    """The ids of the problems whose tags the user may not see or search by. A tag is a hint."""
    return {pk for pk, aids in withheld_by_problem(user).items() if Aid.HINTS in aids}


def withheld_by_problem(user: User | None, problem_id: int | None = None) -> dict[int, set[Aid]]:
    """The aids that contests and assignments withhold from the user, by the problem's id.

    Someone who is signed out could be anyone, so they lose whatever anyone does.
    """
    contests, assignments = Contest.objects.all(), Assignment.objects.all()
    if problem_id:
        contests = contests.filter(entries__problem=problem_id)
        assignments = assignments.filter(exercises__problem=problem_id)
    withheld: dict[int, set[Aid]] = defaultdict(set)
    entries = Entry.objects.filter(contest__in=running_contests(user, contests))
    for pk in entries.values_list("problem", flat=True):
        withheld[pk] |= set(Aid) - IN_A_CONTEST
    # Most learners are in no class, and building the queries below takes longer than their page.
    if user and not set_for(user.pk).exists():
        return withheld
    exercises = Exercise.objects.filter(assignment__in=open_assignments(user, assignments))
    for pk, aids in exercises.values_list("problem", "assignment__withheld_aids"):
        withheld[pk].update(each for each in Aid if each in aids)
    return withheld


def running_contests(user: User | None, contests: QuerySet[Contest]) -> set[int]:
    """The ids of the contests that are running for the user, or with None for anyone."""
    lately = clock.now() - MARGIN
    replaying = Q(virtual_end__gt=lately)
    clocks = Participant.objects.filter(contest__in=contests).select_related("contest")
    if user:
        clocks = clocks.filter(replaying | Q(contest__ends_at__gt=lately), user=user)
        return {each.contest_id for each in clocks if each.phase is Phase.RUNNING}
    real = {each.pk for each in contests.filter(ends_at__gt=lately) if each.phase is Phase.RUNNING}
    return real | {
        each.contest_id for each in clocks.filter(replaying) if each.phase is Phase.RUNNING
    }


def open_assignments(user: User | None, assignments: QuerySet[Assignment]) -> set[int]:
    """The ids of the assignments for which the user's work still counts, or with None anyone's."""
    now, own = clock.now(), Q()
    if user:
        assignments = assignments.filter(pk__in=set_for(user.pk))
        own = Q(extensions__enrolment__user=user)
    extended = Coalesce(Max("extensions__due_at", filter=own), "due_at")
    # Django lets SQLite multiply a duration by a plain integer only.
    days = Cast("late_days", models.IntegerField())
    late = ExpressionWrapper(days * timedelta(days=1), models.DurationField())
    recent = (
        assignments.filter(opens_at__lte=now, classroom__archived_at=None)
        .annotate(last_due_at=Greatest("due_at", extended))
        .filter(last_due_at__gt=Value(now - MARGIN) - late)
    )
    whose = {"enrolment__user": user.pk} if user else {}
    return {
        each.pk
        for each in recent
        if now - max(each.extra_times(**whose).values(), default=timedelta())
        <= each.closes_after(each.last_due_at)
    }
