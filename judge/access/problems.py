"""Who may see a problem, or edit it."""

from django.core.validators import slug_re
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from judge.access.classes import shown_to, staffed_by
from judge.access.contests import contests_for, withdrawals_of
from judge.access.exams import ClosedByExam, sitting_of
from judge.accounts.models import User
from judge.classes.models import Exercise
from judge.contests.models import Contest, Entry, Participant, Phase
from judge.infra import clock
from judge.infra.queries import built_once
from problems.models import Problem


@built_once
def ready() -> QuerySet[Problem]:
    return (
        Problem.objects.filter(current__isnull=False)
        .select_related("current")
        .annotate(is_in_contest=Exists(Entry.objects.filter(problem=OuterRef("pk"))))
        .annotate(is_in_assignment=Exists(Exercise.objects.filter(problem=OuterRef("pk"))))
    )


def problem_for(user: User | None, slug: str) -> Problem:
    problem = ready().filter(slug=slug).first() if slug_re.match(slug) else None
    # A problem that was taken out of the user's contest can still be read, though with no aids.
    if problem is None or not (may_see(user, problem) or withdrawals_of(user, problem).exists()):
        raise Http404(f"There is no problem {slug[:100]!a}.")
    sitting = sitting_of(user)
    if sitting and not sitting.assignment.exercises.filter(problem=problem).exists():
        raise ClosedByExam(sitting)
    return problem


def may_see(user: User | None, problem: Problem) -> bool:
    """Whether the user may open the problem.

    Except by its authors and admins, a hidden one is seen only through a contest or an assignment.
    """
    if not (problem.is_hidden or problem.is_archived):
        return True
    if user and user.problems_to_edit().filter(pk=problem.pk).exists():
        return True
    # One that is only archived was public, and stays open to those who have worked on it.
    if user and not problem.is_hidden and problem.submissions.filter(user=user).exists():
        return True
    now = clock.now()
    unfinished = Contest.objects.filter(entries__problem=problem, ends_at__gt=now)
    if problem.is_hidden and unfinished.exists():
        return bool(
            user and unfinished.filter(starts_at__lte=now, participants__user=user).exists()
        )
    if contests_for(user).filter(entries__problem=problem, entries__is_held_back=False).exists():
        return True
    if user is None:
        return False
    own = Q(assignment__in=shown_to(user.pk)) | Q(assignment__classroom__in=staffed_by(user))
    return Exercise.objects.filter(own, problem=problem).exists()


def contested_by(user: User) -> QuerySet[Entry]:
    """The entries of others' contests that are running for the user, or are still frozen."""
    own = Participant.objects.filter(user=user).exclude(contest__organiser=user)
    live = [
        each.contest_id
        for each in own.select_related("contest")
        if each.phase is Phase.RUNNING or (each.contest.is_frozen and not each.is_virtual)
    ]
    return Entry.objects.filter(contest__in=live)


def editable_by(user: User) -> QuerySet[Problem]:
    """The problems that the user may edit now.

    An author loses that right while they compete on the problem in someone else's contest.
    """
    own = user.problems_to_edit()
    if user.is_admin or not user.may_author:
        return own
    return own.exclude(pk__in=contested_by(user).values("problem"))


def choosable_by(user: User) -> QuerySet[Problem]:
    """The problems that the user may put into a contest or an assignment."""
    public = Q(current__isnull=False, is_hidden=False)
    own = Q(pk__in=editable_by(user).values("pk"))
    return Problem.objects.filter(public | own, is_archived=False)


def publishable_after(contest: Contest, user: User) -> QuerySet[Problem]:
    """The contest's hidden problems that the user may edit and no unfinished contest needs."""
    if not user.may_list_problems:
        return Problem.objects.none()
    needed = Entry.objects.filter(contest__ends_at__gt=clock.now()).values("problem")
    own = editable_by(user).filter(is_hidden=True, entries__contest=contest)
    return own.filter(is_archived=False).exclude(pk__in=needed)
