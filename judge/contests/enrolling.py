"""Makes accounts for the students on a roster."""

import dataclasses
import itertools
from collections.abc import Collection, Iterable

from anyascii import anyascii
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.text import slugify

from judge.accounts.models import User, fold
from judge.accounts.tokens import issue_sign_in_token
from judge.contests.access.classes import unclaimed
from judge.contests.models import Classroom, Enrolment
from judge.contests.rosters import Listed

MOST_STUDENTS = 2000
MOST_CHARACTERS = {"name": 200, "username": 150, "email": 254, "number": 100}
ENROLLED = "Already in this class."

Slip = tuple[Enrolment, str]


def identities(name: str, username: str, email: str, number: str) -> list[tuple[str, str]]:
    """What tells students apart. Two may share a name if anything else differs."""
    given = {"username": username, "email": email, "student ID": number}
    return [(kind, fold(text)) for kind, text in given.items() if text] or [("name", fold(name))]


def enrolled_in(classroom: Classroom) -> dict[tuple[str, str], Enrolment]:
    return {
        identity: each
        for each in classroom.enrolments.select_related("user")
        for identity in [
            ("name", fold(each.name)),
            *identities(each.name, each.user.username, each.email, each.student_number),
        ]
    }


def identities_of(each: Listed) -> list[tuple[str, str]]:
    return identities(each.name, each.username, each.email, each.number)


def own_fault(each: Listed) -> str:
    if each.fault or not each.name:
        return each.fault or "It has no name."
    for field, most in MOST_CHARACTERS.items():
        if len(getattr(each, field)) > most:
            return f"The {field} is longer than {most} characters."
    try:
        if each.email:
            validate_email(each.email)
    except ValidationError:
        return "The email address is not valid."
    try:
        if each.username:
            User.username_validator(each.username)
    except ValidationError:
        return "A username may hold only letters, digits and @ . + - _"
    return ""


def planned(classroom: Classroom, listed: list[Listed]) -> list[Listed]:
    """Each with its username, or with why it gets none."""
    enrolled = enrolled_in(classroom)
    rows_by_identity: dict[tuple[str, str], int] = {}
    reserved = {fold(each.username) for each in listed}
    room = MOST_STUDENTS - classroom.enrolments.count()

    def fault_of(each: Listed) -> str:
        for identity in identities_of(each):
            if identity in enrolled:
                return ENROLLED
            if identity in rows_by_identity:
                return f"It has the same {identity[0]} as row {rows_by_identity[identity]}."
        if each.username and User.objects.named(each.username).exists():
            return "That username is taken. If the account is theirs, send them the class's link."
        return "" if room > 0 else f"A class may have {MOST_STUDENTS} students."

    plan = []
    for each in listed:
        if fault := own_fault(each) or fault_of(each):
            plan.append(dataclasses.replace(each, fault=fault))
            continue
        room -= 1
        rows_by_identity |= dict.fromkeys(identities_of(each), each.row)
        plan.append(dataclasses.replace(each, username=each.username or new_name(each, reserved)))
    return plan


def new_name(each: Listed, reserved: set[str]) -> str:
    name = " ".join(reversed(each.name.split(",", 1)))
    words = slugify(anyascii(name)) or "student"
    stem = words.replace("-", ".")[:40].rstrip(".")
    similar = User.objects.filter(folded_name__startswith=fold(stem))
    taken = reserved | set(similar.values_list("folded_name", flat=True))
    names = itertools.chain([stem], (f"{stem}{number}" for number in itertools.count(2)))
    chosen = next(name for name in names if fold(name) not in taken)
    reserved.add(fold(chosen))
    return chosen


@transaction.atomic
def enrol(classroom: Classroom, listed: list[Listed], rows: Collection[int]) -> list[Slip]:
    """Sent twice, as by a double click, it makes no more accounts but gives working links."""
    Classroom.objects.select_for_update(no_key=True).get(pk=classroom.pk)
    enrolled, ids = enrolled_in(classroom), []
    for given, each in zip(listed, planned(classroom, listed), strict=True):
        if each.row in rows and each.fault == ENROLLED:
            ids += [enrolled[key].pk for key in identities_of(given) if key in enrolled]
        elif each.row in rows and not each.fault:
            made = classroom.enrolments.create(
                user=User.objects.create_user(each.username, is_private=True),
                name=each.name,
                email=each.email,
                student_number=each.number,
                is_from_roster=True,
            )
            ids.append(made.pk)
    return slips_for(classroom, ids)


@transaction.atomic
def slips_for(classroom: Classroom, ids: Iterable[int]) -> list[Slip]:
    waiting = unclaimed(classroom).filter(pk__in=ids).select_related("user").order_by("pk")
    return [(each, issue_sign_in_token(each.user)) for each in waiting]
