"""Makes a change that can be undone, and undoes it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction

from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.questions import Ask

KEPT = timedelta(days=30)

# Given who undoes a change and its subject's id, it checks their right and takes the locks. On
# leaving it does what has to follow, such as telling people.
Guard = Callable[[User, int, Ask], AbstractContextManager[object]]
kinds: dict[str, "ChangeKind"] = {}


@dataclass(frozen=True)
class ChangeKind:
    """A kind of thing whose changes can be undone."""

    name: str
    guard: Guard
    journal_class: type[Journal] = Journal

    def __post_init__(self) -> None:
        kinds[self.name] = self

    def record(
        self, user: User, subject_id: int, journal: Journal, summary: str, link: str
    ) -> Change:
        return user.changes.create(
            kind=self.name, subject_id=subject_id, steps=journal.steps, summary=summary, link=link
        )

    def note_undoing(self, change: Change) -> None:
        """Called once a change has been undone, or made again."""


@contextmanager
def anyone(user: User, subject_id: int, ask: Ask) -> Iterator[None]:
    """A `Guard` that checks nothing, for changes to what is the user's own."""
    yield


@contextmanager
def admins_only(user: User, subject_id: int, ask: Ask) -> Iterator[None]:
    if not user.is_admin:
        raise PermissionDenied("Only an admin may undo this.")
    yield


@transaction.atomic
def set_undone(user: User, change_id: int, is_undone: bool, ask: Ask) -> None:
    """Undoes a change, or makes it again.

    It does nothing if the change is in that state already.
    """
    change = user.changes.select_for_update().get(pk=change_id)
    if change.is_undone != is_undone:
        kind = kinds[change.kind]
        journal = kind.journal_class()
        with kind.guard(user, change.subject_id, ask):
            journal.take_back(change.steps)
        change.steps, change.is_undone = journal.steps, is_undone
        change.save()
        kind.note_undoing(change)
