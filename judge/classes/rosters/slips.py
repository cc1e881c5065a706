"""The links to choose a password that a teacher hands out.

Only a link's hash is stored, but its token is derived from the site's secret key, the account and
the moment of expiry. So the same slip can be shown and printed again for as long as it works.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.crypto import salted_hmac

from judge.accounts import tokens
from judge.accounts.models import SignInLink, User
from judge.changes.journal import Journal
from judge.changes.questions import Ask, Question, agree, counted, named
from judge.classes.models import Classroom, Enrolment
from judge.classes.rosters.accounts import HAS_ROLE
from judge.classes.rosters.models import RosterAccount
from judge.infra import clock

TOKEN_LETTERS = 16


Holder = TypeVar("Holder", Enrolment, RosterAccount)


@dataclass(frozen=True)
class Slip(Generic[Holder]):
    holder: Holder
    token: str
    expires_at: datetime


@dataclass(frozen=True)
class Issued:
    # The ids of the chosen enrolments that may have a link.
    ids: list[int]
    # Brings back the links that were replaced.
    journal: Journal


def eligible_in(classroom: Classroom) -> QuerySet[Enrolment]:
    """The enrolments for which the teacher may make a link.

    Other accounts are their owners' alone.
    """
    return classroom.enrolments.filter(is_from_roster=True, user__is_active=True).exclude(HAS_ROLE)


def is_unused(user: User) -> bool:
    return user.last_login is None and not user.has_usable_password()


def token_of(user_id: int, expires_at: datetime) -> str:
    signed = salted_hmac("cairn.slip", f"{user_id} {expires_at.timestamp()}", algorithm="sha256")
    number, letters = int.from_bytes(signed.digest()), ""
    for _ in range(TOKEN_LETTERS):
        number, at = divmod(number, len(tokens.READABLE))
        letters += tokens.READABLE[at]
    return letters


def token_in(link: SignInLink) -> str:
    """A link's token, derived again, or "" for a link that an admin made, which no teacher sees."""
    token = token_of(link.user_id, link.expires_at)
    return token if tokens.digest_of(token) == link.digest else ""


def live_links(eligible: QuerySet[Any]) -> dict[int, SignInLink]:
    users = eligible.values("user")
    links = SignInLink.objects.filter(user__in=users, expires_at__gt=clock.now())
    return {each.user_id: each for each in links}


def slips_of(classroom: Classroom, students: Iterable[Enrolment]) -> list[Slip[Enrolment]]:
    """The slips of those of these students who have a working link from their teacher."""
    return slips_among(students, eligible_in(classroom))


def slips_among(holders: Iterable[Holder], eligible: QuerySet[Holder]) -> list[Slip[Holder]]:
    by_user = live_links(eligible)
    return [
        Slip(each, tokens.in_groups(token), link.expires_at)
        for each in holders
        if (link := by_user.get(each.user_id)) and (token := token_in(link))
    ]


@transaction.atomic
def issue(
    classroom: Classroom, ids: Iterable[int], ask: Ask = agree, *, replaces: bool = False
) -> Issued:
    """Sees that each of these enrolments has a link, and with `replaces` a new one.

    A student's password and sessions last until the link is used.
    """
    Classroom.objects.select_for_update(no_key=True).get(pk=classroom.pk)
    return issue_among(eligible_in(classroom), ids, ask, replaces=replaces)


def issue_among(
    eligible: QuerySet[Holder], ids: Iterable[int], ask: Ask, *, replaces: bool = False
) -> Issued:
    wanted, now, live = set(ids), clock.now(), live_links(eligible)
    holders = [x for x in eligible.select_related("user").order_by("pk") if x.pk in wanted]
    links, losing, journal = [], [], Journal()
    for each in holders:
        earlier = live.get(each.user_id)
        if earlier and token_in(earlier) and not replaces:
            continue
        life = tokens.SIGN_IN_LINK_LIFE if is_unused(each.user) else tokens.RESET_LINK_LIFE
        digest = tokens.digest_of(token_of(each.user_id, now + life))
        if earlier:
            losing.append(each)
            own = SignInLink.objects.filter(pk=earlier.pk)
            journal.update(own, digest=digest, expires_at=now + life)
        else:
            links.append(SignInLink(user=each.user, digest=digest, expires_at=now + life))
    if losing:
        effect = f"The unused link that was made earlier stops working for {named(losing)}."
        ask(Question(f"Replace {counted(len(losing), 'link')}?", [effect], "Make new links"))
    SignInLink.objects.bulk_create(
        links, update_conflicts=True, unique_fields=["user"], update_fields=["digest", "expires_at"]
    )
    return Issued([each.pk for each in holders], journal)


def end_slip(user: User) -> None:
    """Ends the slip of a user who gains a role, or a teacher who kept it could use that role."""
    for link in SignInLink.objects.filter(user=user):
        if token_in(link):
            link.delete()


@receiver(post_save, sender=User)
def end_slip_on_promotion(instance: User, created: bool, **details: Any) -> None:
    if not created and instance.may_author:
        end_slip(instance)
