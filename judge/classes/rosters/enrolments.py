"""The ways into a class: a roster, its link, and an invitation."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from judge.accounts.models import User, private_user
from judge.accounts.tokens import as_issued
from judge.changes.journal import Journal
from judge.classes.models import Classroom, Enrolment
from judge.classes.rosters import accounts, invitations
from judge.classes.rosters.models import ClassInvitation, RosterAccount
from judge.classes.rosters.parser.entry import Entry
from judge.classes.rosters.parser.table import MAX_STUDENTS
from judge.classes.rosters.plan import FULL, Step, plan_for
from judge.classes.rosters.usernames import Usernames

MAX_ATTEMPTS = 3
INVITED = "They have an account already, and are invited. They join the class when they accept."


@dataclass(frozen=True)
class Choice:
    """Which rows of a roster the teacher chose to add, by their numbers."""

    added: Collection[int]
    # Those that get the account that was found for them, rather than a new one.
    matched: Collection[int]


@dataclass
class Outcome:
    # In the roster's order.
    added: list[Enrolment] = field(default_factory=list)
    invited: list[ClassInvitation] = field(default_factory=list)
    # The reason for each row that was not added.
    skipped: dict[int, str] = field(default_factory=dict)


def as_planned(plan: list[Step]) -> Choice:
    return Choice(
        {each.entry.row for each in plan if not each.reason},
        {each.entry.row for each in plan if each.uses_account},
    )


def lock(classroom: Classroom) -> None:
    Classroom.objects.select_for_update(no_key=True).get(pk=classroom.pk)


def import_roster(
    classroom: Classroom, entries: list[Entry], choose: Callable[[list[Step]], Choice] = as_planned
) -> Outcome:
    """Enrols or invites a roster's students, all or nothing.

    `choose` sees the plan while the class is locked, and may raise to leave all as it is.
    """
    for _ in range(MAX_ATTEMPTS):
        try:
            with transaction.atomic():
                lock(classroom)
                plan = plan_for(classroom, entries)
                return carry_out(classroom, plan, choose(plan))
        except IntegrityError:
            continue  # Someone took one of the usernames meanwhile.
    raise ValidationError("Others are making accounts with the same usernames. Try again.")


def carry_out(classroom: Classroom, plan: list[Step], choice: Choice) -> Outcome:
    outcome, new = Outcome(), []
    for step in plan:
        entry = step.entry
        account = step.account if entry.row in choice.matched else None
        details = {"name": entry.name, "email": entry.email, "student_number": entry.student_id}
        details["section"] = entry.section
        if step.is_barred or entry.row not in choice.added:
            outcome.skipped[entry.row] = step.reason or "It was not ticked."
        elif account and not account.is_own:
            outcome.skipped[entry.row] = INVITED
            outcome.invited.append(
                ClassInvitation(
                    classroom=classroom, user_id=account.user_id, username=entry.username, **details
                )
            )
        else:
            outcome.added.append(Enrolment(classroom=classroom, is_from_roster=True, **details))
            if account:
                outcome.added[-1].user_id = account.user_id
            else:
                new.append((outcome.added[-1], step.username))
    check_room(classroom, len(outcome.added))
    make_accounts(classroom, new)
    Enrolment.objects.bulk_create(outcome.added)
    invitations.send(classroom, outcome.invited)
    return outcome


def check_room(classroom: Classroom, wanted: int) -> None:
    if wanted and classroom.archived_at:
        raise ValidationError("This class is archived, so nobody can join it.")
    if wanted and (count := classroom.enrolments.count()) + wanted > MAX_STUDENTS:
        raise ValidationError(f"{FULL} This one has {count:,}.")


def make_accounts(classroom: Classroom, wanted: list[tuple[Enrolment, str]]) -> None:
    """Gives each unsaved enrolment a user of that name, who has no password yet."""
    users = User.objects.bulk_create(private_user(username) for _, username in wanted)
    for (enrolment, _), user in zip(wanted, users, strict=True):
        enrolment.user = user
    RosterAccount.objects.bulk_create(
        RosterAccount(user=each.user, teacher_id=classroom.teacher_id, **details_of(each))
        for each, _ in wanted
    )


def details_of(listed: Enrolment | ClassInvitation) -> dict[str, str]:
    return {"name": listed.name, "email": listed.email, "student_number": listed.student_number}


def class_with_code(typed: str) -> Classroom | None:
    code = as_issued(typed)
    return Classroom.objects.filter(join_code=code).first() if code else None


def is_in(classroom: Classroom, user: User) -> bool:
    """Whether they are its student, or on its staff."""
    rows = (classroom.enrolments, classroom.staff)
    return classroom.teacher_id == user.pk or any(x.filter(user=user).exists() for x in rows)


@transaction.atomic
def join(user: User, classroom: Classroom, name: str = "") -> None:
    """Enrols a user who asks to join, by the class's link or an invitation.

    Repeating is harmless.
    """
    lock(classroom)
    if is_in(classroom, user):
        return
    check_room(classroom, 1)
    invited = classroom.invitations.filter(user=user)
    made = accounts.in_the_care_of(classroom.teacher_id).filter(user=user)
    columns = ("name", "email", "student_number")
    details = invited.values(*columns, "section").first() or made.values(*columns).first()
    classroom.enrolments.create(
        user=user, is_from_roster=made.exists(), **details or {"name": name or user.username}
    )
    invitations.close(classroom, user.pk)


def replace_with_account(invitation: ClassInvitation) -> tuple[Enrolment, Journal]:
    """Replaces an invitation with a new account, enrolled at once.

    It is for when the invited account is lost, or is someone else's. Call it with the class locked.
    """
    classroom = invitation.classroom
    check_room(classroom, 1)
    made = Enrolment(classroom=classroom, is_from_roster=True, **details_of(invitation))
    made.section = invitation.section
    make_accounts(classroom, [(made, Usernames([]).take("", made.name))])
    made.save()
    journal = invitations.close(classroom, invitation.user_id)
    journal.made(made)
    return made, journal
