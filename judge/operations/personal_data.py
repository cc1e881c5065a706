"""All that the site has stored about one person, but for secrets and what is withheld from them."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db.models import QuerySet

from judge.accounts.models import User
from judge.classes.exams.models import Draft, Sitting
from judge.classes.models import Assignment, Enrolment, Extension, Staff
from judge.classes.rosters.models import ClassInvitation, RosterAccount
from judge.contests.models import Message, Participant
from judge.lms.models import Identity
from judge.marking import comments
from judge.marking.models import Comment, MarkChange
from judge.submissions.models import ContestAttempt

LISTED = "name email student_number"


def data_of(user: User) -> dict[str, Any]:
    own = {"enrolment__user": user}
    assignments = Assignment.objects.filter(classroom__enrolments__user=user)
    released = [each for each in assignments if not each.is_held]
    readable = [x.pk for each in assignments for x in comments.seen_by_students(each).filter(**own)]
    parts: dict[str, tuple[QuerySet[Any], str]] = {
        "account": (
            User.objects.filter(pk=user.pk),
            "username date_joined last_login is_private is_author is_teacher is_superuser",
        ),
        "email_addresses": (EmailAddress.objects.filter(user=user), "email verified"),
        "sign_in_providers": (SocialAccount.objects.filter(user=user), "provider uid extra_data"),
        "lms_identities": (Identity.objects.filter(user=user), "platform__name subject"),
        "api_tokens": (user.api_tokens.all(), "name created_at"),
        "roster": (RosterAccount.objects.filter(user=user), LISTED),
        "classes": (Enrolment.objects.filter(user=user), f"classroom__title {LISTED} section"),
        "invitations": (ClassInvitation.objects.filter(user=user), f"classroom__title {LISTED}"),
        "staff": (Staff.objects.filter(user=user), "classroom__title role section"),
        "extensions": (Extension.objects.filter(**own), "assignment__title due_at"),
        "exams": (
            Sitting.objects.filter(**own),
            "assignment__title extra_minutes started_at ends_at",
        ),
        "exam_drafts": (
            Draft.objects.filter(sitting__enrolment__user=user),
            "problem__slug source saved_at",
        ),
        "marks": (
            MarkChange.objects.filter(mark__enrolment__user=user, mark__assignment__in=released),
            "mark__assignment__title mark__problem__slug created_at before after what why",
        ),
        "comments": (
            Comment.objects.filter(pk__in=readable) | Comment.objects.filter(author=user),
            "submission_id line text is_from_student created_at",
        ),
        "contests": (
            Participant.objects.filter(user=user),
            "contest__title virtual_start institution category disqualified_for "
            "team__name team__institution team__category team__disqualified_for",
        ),
        "ignored_submissions": (
            ContestAttempt.objects.filter(submission__user=user).exclude(ignored_for=""),
            "contest__title submission_id ignored_for",
        ),
        "contest_questions": (Message.objects.filter(asker=user), "contest__title question answer"),
        "progress": (
            user.progress.all(),
            "problem__slug opened_at tries solved_at took_help is_bookmarked",
        ),
        "runs": (user.runs.all(), "revision__problem__slug source input created_at"),
        "problems_written": (user.problems.all(), "slug"),
        "notices": (user.notices.all(), "text created_at"),
        "changes": (user.changes.all(), "summary created_at"),
    }
    return {
        name: [
            {key.replace("__", "_"): value for key, value in row.items()}
            for row in rows.order_by("pk").values(*columns.split())
        ]
        for name, (rows, columns) in parts.items()
    }
