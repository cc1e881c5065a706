"""Who may see a submission. Pages, streams and the API all ask here."""

from django.core.exceptions import PermissionDenied
from django.http import Http404

from judge.accounts.models import User
from judge.submissions.models import Submission


def submission_for(user: User, submission_id: int) -> Submission:
    found = Submission.objects.select_related("current__revision", "problem", "user")
    submission = found.filter(pk=submission_id).first()
    if submission is None:
        raise Http404(f"There is no submission {submission_id}.")
    if submission.user_id != user.pk and not user.is_admin:
        raise PermissionDenied("This submission is someone else's.")
    return submission
