"""Who may read a submission, by the rules of judge.access."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef
from django.http import Http404

from judge.access.classes import taught_by
from judge.access.contests import is_frozen
from judge.access.problems import contested_by
from judge.accounts.models import User
from judge.classes.models import Assignment
from judge.submissions.models import Submission


def submission_for(user: User, submission_id: int) -> Submission:
    every = Submission.objects.select_related("current__revision", "problem", "user", "contest")
    submission = every.filter(pk=submission_id).first()
    if submission is None:
        raise Http404(f"There is no submission {submission_id}.")
    if not may_read(user, submission):
        raise PermissionDenied("This submission is someone else's.")
    return submission


def check_reading(user: User, submission_id: int) -> None:
    """Raises unless the user may read a submission.

    Their own, the usual case, is checked quickly.
    """
    if not user.submissions.filter(pk=submission_id).exists():
        submission_for(user, submission_id)


def may_read(user: User, submission: Submission) -> bool:
    if submission.user_id == user.pk or user.is_admin:
        return True
    if contested_by(user).filter(problem=submission.problem_id).exists():
        return False
    if submission.attempts.filter(contest__organiser=user).exists():
        return True
    return Submission.objects.filter(is_set_by(user), ~is_frozen(), pk=submission.pk).exists()


def is_set_by(teacher: User) -> Exists:
    """A condition for a query on submissions: it is work for one of the teacher's assignments."""
    assignments = Assignment.objects.filter(
        classroom__in=taught_by(teacher),
        classroom__enrolments__user=OuterRef("user"),
        exercises__problem=OuterRef("problem"),
        opens_at__lte=OuterRef("created_at"),
    )
    return Exists(assignments)
