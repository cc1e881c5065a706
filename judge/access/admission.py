"""Joining a contest, for real or virtually."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q

from judge.access.contests import Seat, contests_for
from judge.accounts.models import User
from judge.accounts.tokens import as_issued
from judge.contests.models import Contest, Participant, Phase, Timing
from judge.infra import clock


def check_code(user: User, contest: Contest, code: str) -> None:
    if (
        as_issued(code) != contest.join_code
        and not contests_for(user).filter(pk=contest.pk).exists()
    ):
        raise PermissionDenied("That is not this contest's code.")


@transaction.atomic
def join(user: User, contest: Contest, code: str = "") -> Participant:
    """Makes the user a participant. Joining again changes nothing."""
    check_code(user, contest, code)
    if found := contest.participants.filter(user=user).first():
        return found
    # After the end, a code only lets its holder in to read and to upsolve.
    if contest.phase is Phase.OVER and not contest.join_code:
        raise ValidationError("This contest is over. You can still take part virtually.")
    contest.note_change()
    details = {
        "late_since": clock.now() if contest.phase is Phase.OVER else None,
        "is_guest": Seat(contest, user, None).is_organiser,
    }
    return contest.participants.get_or_create(user=user, defaults=details)[0]


def may_go_virtual(user: User, contest: Contest) -> bool:
    """Whether the user may take part virtually: once, after the end, if they sent nothing live."""
    own = Q(submission__user=user) | Q(team__members__user=user)
    took_part = contest.attempts.filter(
        own, timing=Timing.LIVE, submission__created_at__gte=contest.starts_at
    )
    replayed = contest.participants.filter(user=user, virtual_start__gte=contest.starts_at)
    return contest.phase is Phase.OVER and not took_part.exists() and not replayed.exists()


@transaction.atomic
def start_virtual(user: User, contest: Contest, code: str = "") -> Participant:
    check_code(user, contest, code)
    if contest.phase is not Phase.OVER:
        raise ValidationError("You can take part virtually once this contest is over.")
    if not may_go_virtual(user, contest):
        raise ValidationError("You have taken part in this contest already.")
    contest.note_change()
    now, is_in_field = clock.now(), contest.field().filter(user=user).exists()
    run = {
        "virtual_start": now,
        "virtual_end": now + contest.length,
        # Someone who is already on the real scoreboard stays on it.
        "late_since": None if is_in_field else now,
        "read_until": None,
    }
    return contest.participants.update_or_create(user=user, defaults=run)[0]
