"""Who may read a submission, by the rules of judge.contests.access."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

from judge.accounts.models import User
from judge.contests.access.classes import taught_by
from judge.contests.access.contests import is_frozen
from judge.contests.access.problems import contested_by
from judge.contests.models import Assignment
from judge.submissions.models import Submission


def submission_for(user: User, submission_id: int) -> Submission:
    found = Submission.objects.select_related("current__revision", "problem", "user", "contest")
    submission = found.filter(pk=submission_id).first()
    if submission is None:
        raise Http404(f"There is no submission {submission_id}.")
    if not may_read(user, submission):
        raise PermissionDenied("This submission is someone else's.")
    return submission


def check_reading(user: User, submission_id: int) -> None:
    """Nearly always it is their own, which is much quicker to see."""
    if not Submission.objects.filter(pk=submission_id, user=user).exists():
        submission_for(user, submission_id)


def may_read(user: User, submission: Submission) -> bool:
    if submission.user_id == user.pk or user.is_admin:
        return True
    if contested_by(user).filter(problem=submission.problem_id).exists():
        return False
    if submission.contest and submission.contest.organiser_id == user.pk:
        return True
    set_by_user = Assignment.objects.filter(
        classroom__in=taught_by(user),
        classroom__enrolments__user=submission.user_id,
        exercises__problem=submission.problem_id,
        opens_at__lte=submission.created_at,
    )
    frozen = Submission.objects.filter(is_frozen(), pk=submission.pk)
    return set_by_user.exists() and not frozen.exists()
