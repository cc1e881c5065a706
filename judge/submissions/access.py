"""Who may read a submission, by the rules of judge.access."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from judge.access.classes import overseen_by
from judge.access.contests import is_frozen
from judge.access.exams import ClosedByExam, sitting_of
from judge.access.problems import contested_by
from judge.accounts.models import User
from judge.classes.models import Enrolment
from judge.submissions.models import ContestAttempt, Run, Submission


def own_submissions(user: User | None) -> QuerySet[Submission]:
    """Those of the user's submissions that they may read now. An exam closes the earlier ones."""
    own, sitting = Submission.objects.filter(user=user), sitting_of(user)
    return own.filter(created_at__gte=sitting.started_at) if sitting else own


def own_and_teams(user: User | None) -> QuerySet[Submission]:
    """As own_submissions(), with what the user's teams have sent to their contests."""
    if user is None or sitting_of(user):
        return own_submissions(user)
    shared = ContestAttempt.objects.filter(team__members__user=user).values("submission")
    return Submission.objects.filter(Q(user=user) | Q(pk__in=shared))


def own_runs(user: User) -> QuerySet[Run]:
    own, sitting = user.runs.all(), sitting_of(user)
    return own.filter(created_at__gte=sitting.started_at) if sitting else own


def submission_for(user: User, submission_id: int) -> Submission:
    every = Submission.objects.select_related("current__revision", "problem", "user", "contest")
    submission = every.filter(pk=submission_id).first()
    if submission is None:
        raise Http404(f"There is no submission {submission_id}.")
    if not may_read(user, submission):
        if sitting := sitting_of(user):
            raise ClosedByExam(sitting)
        raise PermissionDenied("This submission is someone else's.")
    return submission


def check_reading(user: User, submission_id: int) -> None:
    """Raises unless the user may read a submission.

    Their own, the usual case, is checked quickly.
    """
    if not own_submissions(user).filter(pk=submission_id).exists():
        submission_for(user, submission_id)


def may_read(user: User, submission: Submission) -> bool:
    if sitting_of(user):
        return own_submissions(user).filter(pk=submission.pk).exists()
    if submission.user_id == user.pk or user.is_admin:
        return True
    if submission.attempts.filter(team__members__user=user).exists():
        return True
    if contested_by(user).filter(problem=submission.problem_id).exists():
        return False
    if submission.attempts.filter(contest__organiser=user).exists():
        return True
    is_overseen = is_coursework_of(overseen_by(user))
    return Submission.objects.filter(is_overseen, ~is_frozen(), pk=submission.pk).exists()


def is_coursework_of(students: QuerySet[Enrolment]) -> Exists:
    """A condition for a query on submissions: one of these students sent it to an assignment."""
    sent_at = OuterRef("created_at")
    return Exists(
        students.filter(
            Q(classroom__archived_at=None) | Q(classroom__archived_at__gt=sent_at),
            user=OuterRef("user"),
            classroom__assignments__exercises__problem=OuterRef("problem"),
            classroom__assignments__opens_at__lte=sent_at,
        )
    )
