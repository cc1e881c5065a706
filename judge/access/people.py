"""Who may see a person: their name, their profile and what they share.

A private account is seen by its owner, by those who share a class with it as student or staff,
by its teammates and by admins. Organising a contest that it takes part in, or writing a problem
that it solves, is not enough.
"""

from functools import cached_property

from django.db.models import Q, QuerySet

from judge.access.classes import attended_by, overseen_by, staffed_by
from judge.accounts.models import User
from judge.classes.models import Classroom, Enrolment, Staff
from judge.contests.models import Participant

# Usernames have no spaces, so neither this nor a participant's label can be taken for one.
HIDDEN_NAME = "A private account"


def participant_label(participant_id: int) -> str:
    """What a private account is called in one contest. It does not identify them in another."""
    return f"Participant {participant_id}"


def seen_by(viewer: User | None, path: str = "") -> Q:
    """A filter for the people whom the viewer may see.

    It applies to users, or to rows that reach a user by `path`, such as "user__".
    """
    public = Q(**{f"{path}is_private": False})
    if viewer is None:
        return public
    if viewer.is_admin:
        return Q()
    attended = attended_by(viewer)
    shared = Classroom.objects.filter(Q(pk__in=attended) | Q(pk__in=staffed_by(viewer)))
    known = (
        Enrolment.objects.filter(classroom__in=attended).values("user"),
        overseen_by(viewer).values("user"),
        shared.values("teacher"),
        Staff.objects.filter(classroom__in=shared).values("user"),
        Participant.objects.filter(team__members__user=viewer).values("user"),
        [viewer.pk],
    )
    return Q(public, *((f"{path}pk__in", each) for each in known), _connector=Q.OR)


def people_for(viewer: User | None) -> QuerySet[User]:
    return User.objects.filter(seen_by(viewer))


class Names:
    """What to call people in front of one viewer. Keep it for no longer than a request."""

    def __init__(self, viewer: User | None) -> None:
        self.viewer = viewer
        self.participants: dict[int, dict[int, int]] = {}
        self.teams: dict[int, dict[int, str]] = {}

    @cached_property
    def known_ids(self) -> set[int]:
        """The ids of the private accounts that the viewer may see."""
        if self.viewer is None:
            return set()
        return set(people_for(self.viewer).filter(is_private=True).values_list("pk", flat=True))

    def of(self, person: User, contest_id: int | None = None) -> str:
        if not person.is_private or person.pk in self.known_ids:
            return person.username
        number = self.participants_of(contest_id).get(person.pk) if contest_id else None
        return participant_label(number) if number else HIDDEN_NAME

    def in_contest(self, person: User, contest_id: int) -> str:
        """As of(), but with their team's name."""
        if contest_id not in self.teams:
            members = Participant.objects.filter(contest=contest_id).exclude(team=None)
            self.teams[contest_id] = dict(members.values_list("user", "team__name"))
        own, team = self.of(person, contest_id), self.teams[contest_id].get(person.pk)
        return (f"{team} ({own})" if own == person.username else team) if team else own

    def participants_of(self, contest_id: int) -> dict[int, int]:
        """The ids of a contest's participants, by the user's id."""
        if contest_id not in self.participants:
            every = Participant.objects.filter(contest=contest_id).order_by("-pk")
            self.participants[contest_id] = dict(every.values_list("user", "pk"))
        return self.participants[contest_id]
