"""Finds the accounts that a roster's students already have."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet

from judge.accounts.models import User, fold
from judge.classes.models import Classroom, Enrolment, Staff
from judge.classes.rosters.matches import Match, Person, matches_between
from judge.classes.rosters.models import RosterAccount
from judge.classes.rosters.parser import cells

HAS_ROLE = (
    Q(user__is_superuser=True)
    | Q(user__is_teacher=True)
    | Q(user__is_author=True)
    | Q(user__in=Staff.objects.values("user"))
)
DETAILS = ("name", "user__username", "email", "student_number", "user")
Rows = Mapping[int, Person]


@dataclass(frozen=True)
class Account:
    user_id: int
    # Empty unless the teacher knows it already.
    username: str = ""
    # One of this teacher's rosters made it, so it is enrolled. Any other is only invited.
    is_own: bool = False
    # Whether it is used by default. If not, it may be a namesake's, and is only offered.
    is_assumed: bool = True
    is_by_name_alone: bool = False


def people_in(enrolments: QuerySet[Enrolment]) -> list[Person]:
    found = enrolments.order_by("pk").values_list(*DETAILS, "is_from_roster")
    return [
        Person(name, username, email, number, user_id, not is_from_roster)
        for name, username, email, number, user_id, is_from_roster in found
    ]


def in_the_care_of(teacher_id: int) -> QuerySet[RosterAccount]:
    """The accounts that a teacher may enrol, and make links for, without asking."""
    return RosterAccount.objects.filter(teacher=teacher_id).exclude(HAS_ROLE)


def accounts_for(classroom: Classroom, rows: Rows, spoken_for: set[int]) -> dict[int, Account]:
    """The existing account of each row that has one, by the row's number.

    No account goes to two rows, and none of `spoken_for` to any.
    """
    found: dict[int, Account] = {}
    taken = set(spoken_for)
    for search in (known_to_teacher, on_other_rosters, by_own_details):
        left = {number: row for number, row in rows.items() if number not in found}
        for number, account in search(classroom, left, taken) if left else ():
            if account.user_id not in taken and number not in found:
                found[number] = account
                taken.add(account.user_id)
    return found


def known_to_teacher(
    classroom: Classroom, rows: Rows, taken: set[int]
) -> Iterator[tuple[int, Account]]:
    made = RosterAccount.objects.filter(teacher=classroom.teacher_id).order_by("-pk")
    enrolments = Enrolment.objects.filter(classroom__teacher=classroom.teacher_id)
    people = {each.user_id: each for each in people_in(enrolments)}
    for details in made.values_list(*DETAILS):
        people.setdefault(details[-1], Person(*details))
    found = matches_between(rows, (each for pk, each in people.items() if pk not in taken))
    own = set(in_the_care_of(classroom.teacher_id).values_list("user", flat=True))
    unseated = made.exclude(user__in=enrolments.values("user"))
    # Those whose class has been deleted count as one class.
    seats = [
        *enrolments.values_list("classroom", "user"),
        *((0, each.user_id) for each in unseated),
    ]
    removed = unseated.filter(user__date_joined__gte=classroom.created_at)
    classmates = same_group(found, len(rows), seats) | {each.user_id for each in removed}
    for number, match in found.items():
        pk, is_sure = match.person.user_id, match.is_sure
        is_assumed = is_sure or pk in classmates
        yield number, Account(pk, match.person.username, pk in own, is_assumed, not is_sure)


def same_group(found: Mapping[int, Match], size: int, seats: list[tuple[int, int]]) -> set[int]:
    """The ids of matched users from a class that holds at least half of the roster.

    One name found in another class may be a namesake's, but that many are no accident.
    """
    matched = {each.person.user_id for each in found.values()}
    seats = [(classroom, user) for classroom, user in seats if user in matched]
    counts = Counter(classroom for classroom, _ in seats)
    return {user for classroom, user in seats if counts[classroom] >= max(2, size / 2)}


def on_other_rosters(
    classroom: Classroom, rows: Rows, taken: set[int]
) -> Iterator[tuple[int, Account]]:
    emails = {each.mailbox for each in rows.values()} - {""}
    numbers = {each.number for each in rows.values() if cells.is_id(each.student_id)}
    others = RosterAccount.objects.exclude(teacher=classroom.teacher_id).order_by("-pk")
    people = (
        person
        for details in (others.values_list(*DETAILS) if emails or numbers else ())
        if (person := Person(*details)).user_id not in taken
        and (person.mailbox in emails or person.number in numbers)
    )
    for number, match in matches_between(rows, people).items():
        if match.is_sure:
            yield number, Account(match.person.user_id)


def by_own_details(
    classroom: Classroom, rows: Rows, taken: set[int]
) -> Iterator[tuple[int, Account]]:
    for number, user_id in owners_of(rows, User.objects.all()):
        yield number, Account(user_id)


def owners_of(rows: Rows, users: QuerySet[User]) -> Iterator[tuple[int, int]]:
    """Each row's number with the id of the user who has its username, or else its email."""
    by_login = dict(users.values_list("folded_name", "pk"))
    yield from ((at, by_login[row.login]) for at, row in rows.items() if row.login in by_login)
    addresses = EmailAddress.objects.filter(user__in=users).order_by("verified")
    by_email = {fold(email): pk for email, pk in addresses.values_list("email", "user")}
    # An address that several rows have is a parent's.
    uses = Counter(each.mailbox for each in rows.values())
    for number, row in rows.items():
        if row.mailbox in by_email and uses[row.mailbox] == 1:
            yield number, by_email[row.mailbox]
