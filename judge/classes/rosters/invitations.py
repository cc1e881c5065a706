"""Asks the owners of accounts whether they will join a class."""

from django.db import transaction
from django.db.models import QuerySet

from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.models import Notice
from judge.changes.notices import tell
from judge.classes.models import Classroom
from judge.classes.rosters.models import ClassInvitation


def link_to(classroom: Classroom) -> str:
    return f"/classes/#invitation-{classroom.pk}"


def send(classroom: Classroom, invitations: list[ClassInvitation]) -> None:
    ClassInvitation.objects.bulk_create(invitations)
    text = f"You are invited to the class {classroom}."
    tell((each.user_id for each in invitations), text, link_to(classroom))


def open_for(user: User) -> QuerySet[ClassInvitation]:
    own = ClassInvitation.objects.filter(user=user, is_declined=False)
    return own.exclude(classroom__enrolments__user=user).select_related("classroom__teacher")


@transaction.atomic
def decline(classroom: Classroom, user_id: int) -> None:
    """Marks an invitation as declined. It is kept, so that the next roster does not ask again."""
    classroom.invitations.filter(user=user_id).update(is_declined=True)
    Notice.objects.filter(user=user_id, link=link_to(classroom)).delete()


@transaction.atomic
def close(classroom: Classroom, user_id: int) -> Journal:
    journal = Journal()
    journal.delete(classroom.invitations.filter(user=user_id))
    journal.delete(Notice.objects.filter(user=user_id, link=link_to(classroom)))
    return journal
