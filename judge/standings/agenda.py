"""What someone has coming: assignments whose work still counts, and contests they have joined."""

from django.db.models import Q

from judge.access.aids import open_assignments
from judge.accounts.models import User
from judge.classes.models import Assignment, Enrolment
from judge.contests.models import Participant, Phase
from judge.infra import clock
from judge.marking import gradebook
from judge.marking.gradebook import Sheet


def due_for(user: User) -> list[tuple[Assignment, Sheet]]:
    """The user's open assignments, each with their marks, the earliest due first."""
    own = {each.classroom_id: each for each in Enrolment.objects.filter(user=user)}
    ids = open_assignments(user, Assignment.objects.all()) if own else set()
    sheets = [
        (each, gradebook.sheets_of(each, [own[each.classroom_id]])[0])
        for each in Assignment.objects.filter(pk__in=ids).select_related("classroom")
    ]
    return sorted(sheets, key=lambda each: each[1].due_at)


def contests_ahead(user: User) -> list[Participant]:
    now = clock.now()
    own = Participant.objects.filter(
        Q(contest__ends_at__gt=now) | Q(virtual_end__gt=now), user=user
    )
    every = own.select_related("contest").order_by("contest__starts_at")
    return [each for each in every if each.phase is not Phase.OVER]
