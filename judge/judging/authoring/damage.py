"""Stored files that are damaged or missing: the alerts, what each file is, and how to mend it."""

import logging
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.dispatch import receiver

from grader.slot import Slot
from grader.steps import step
from judge.judging.authoring.inspections import request_inspection
from judge.judging.models import Damage
from problems import bundled
from problems.definition import OnProgress
from problems.models import Asset, Revision, TestCase
from problems.storage import store

logger = logging.getLogger(__name__)

# The model, its digest, and the column and the words that name the file. Only columns of the
# first release can be relied on, as a backup is made before the database is upgraded.
NAMING_COLUMNS: list[tuple[Any, str, str, str]] = [
    (TestCase, "input_digest", "position", "the input of test"),
    (TestCase, "answer_digest", "position", "the answer of test"),
    (Asset, "digest", "name", "the file"),
]
REVISION_FACTS = [
    f"revision__{each}"
    for each in ("problem__slug", "number", "problem__current__number", "fingerprint")
]
DIGESTS_PER_QUERY = 500
FILES_A_STEP = 20
MAX_NAMED_USES = 3


@dataclass(frozen=True)
class Use:
    slug: str
    # Such as "the answer of test 2".
    part: str
    # None for the draft.
    revision: int | None
    is_current: bool
    is_bundled: bool

    def __str__(self) -> str:
        revision = f"revision {self.revision}" if self.revision else "draft"
        return f"{self.part} of {self.slug}{'' if self.is_current else f' ({revision})'}"


@dataclass(frozen=True)
class Loss:
    """A file that a problem needs, and that the store cannot give."""

    digest: str
    fault: str
    uses: list[Use]

    def __str__(self) -> str:
        named = "; ".join(map(str, self.uses[:MAX_NAMED_USES]))
        more = len(self.uses) - MAX_NAMED_USES
        return f"a stored file {self.fault}: {named}{f'; and {more} more' if more > 0 else ''}"

    @property
    def command(self) -> str:
        """The command that mends the file if a bundled problem has it, or else ""."""
        slug = next((use.slug for use in self.uses if use.is_bundled), "")
        return slug and f"cairn import {shlex.quote(str(bundled.LIBRARY / slug))}"

    @property
    def remedy(self) -> str:
        if self.command:
            return f"run `{self.command}`"
        return (
            f"import {self.uses[0].slug} again, upload the same file in its workbench, or run "
            "`cairn restore` with an earlier backup"
        )


def needed_files(**filters: Any) -> set[str]:
    """The digests of the files that tests and assets use."""
    own = {digest for files, *_ in tests_with_files(**filters) for digest in files.values()}
    return own | {
        digest
        for model, column, _, _ in NAMING_COLUMNS
        for digest in model.objects.filter(**filters).order_by().values_list(column, flat=True)
    } - {""}


def tests_with_files(**filters: Any) -> Iterable[tuple[Any, ...]]:
    """The files, position and revision's facts of each test that has data files of its own."""
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, TestCase._meta.db_table)
    if all(each.name != "files" for each in columns):
        return ()
    tests = TestCase.objects.filter(**filters).exclude(files={}).order_by()
    return tests.values_list("files", "position", *REVISION_FACTS)


def uses_of(digests: list[str]) -> Iterator[tuple[str, Use]]:
    def use(part: str, slug: str, number: int | None, current: int | None, mark: str) -> Use:
        is_current = number is not None and number == current
        return Use(slug, part, number, is_current, mark.startswith(bundled.MARK))

    wanted = set(digests)
    for files, position, *facts in tests_with_files() if wanted else ():
        for name in (name for name in files if files[name] in wanted):
            yield files[name], use(f"the file {name} of test {position}", *facts)
    for start in range(0, len(digests), DIGESTS_PER_QUERY):
        for model, column, label, words in NAMING_COLUMNS:
            naming = {f"{column}__in": digests[start : start + DIGESTS_PER_QUERY]}
            rows = model.objects.filter(**naming).values_list(column, label, *REVISION_FACTS)
            for digest, name, *facts in rows:
                yield digest, use(f"{words} {name}", *facts)


def losses_of(faults: Mapping[str, str]) -> list[Loss]:
    """Turns faults, by digest, into losses. Files that no problem needs are left out."""
    uses: dict[str, dict[tuple[str, str], Use]] = defaultdict(dict)
    found = list(uses_of(list(faults)))
    # A test that several revisions share is named once, by the one that matters most.
    found.sort(key=lambda each: (not each[1].is_current, each[1].slug, each[1].revision or 0))
    for digest, use in found:
        uses[digest].setdefault((use.slug, use.part), use)
    return [Loss(digest, faults[digest], list(each.values())) for digest, each in uses.items()]


def describe(damage: store.DamagedFile, slug: str = "") -> str:
    """Says what a damaged file is used for.

    With a `slug`, only that problem is named: its authors may not know of others that share the
    file.
    """
    for loss in losses_of({damage.digest: damage.fault}):
        if uses := [use for use in loss.uses if slug in ("", use.slug)]:
            return str(Loss(loss.digest, loss.fault, uses))
    return str(damage)


def recorded() -> dict[str, str]:
    return dict(Damage.objects.values_list("digest", "fault"))


def faults_in(digests: Iterable[str]) -> dict[str, str]:
    """The fault of each damaged or missing file, by digest. Each is read whole from the store."""
    return {digest: fault for digest in digests if (fault := store.fault_of(digest))}


def check(
    slot: Slot, digests: Iterable[str], on_progress: OnProgress = lambda *_: None
) -> dict[str, str]:
    """As `faults_in`, in steps, each of which brings its files' alerts up to date."""
    faults: dict[str, str] = {}
    wanted = sorted(digests)
    for done in range(0, len(wanted), FILES_A_STEP):
        on_progress("Checking its stored files", done, len(wanted))
        faults |= check_some(slot, wanted[done : done + FILES_A_STEP])
    return faults


@step
def check_some(slot: Slot, digests: list[str]) -> dict[str, str]:
    update_alerts(digests, faults := faults_in(digests))
    return faults


@receiver(store.damage_found)
def record(damage: store.DamagedFile, **details: object) -> None:
    with suppress(DatabaseError):
        if not Damage.objects.filter(digest=damage.digest).exists():
            logger.error("%s. `cairn doctor` says how to mend it", describe(damage))
            update_alerts([], {damage.digest: damage.fault})


@receiver(store.file_stored)
def forget(digest: str, **details: object) -> None:
    with suppress(DatabaseError):
        # Nearly always there is none, and asking takes no lock.
        if Damage.objects.filter(digest=digest).exists():
            update_alerts([digest], {})


def update_alerts(checked: Iterable[str], faults: Mapping[str, str]) -> None:
    """Records an alert for each fault, and clears those of the other `checked` files.

    It does nothing if the database is down or not yet migrated: the next check finds the files
    again.
    """
    with suppress(DatabaseError):
        known = recorded()
        for digest in dict(faults.items() - known.items()):
            Damage.objects.update_or_create(digest=digest, defaults={"fault": faults[digest]})
        for digest in known.keys() & (set(checked) - faults.keys()):
            with transaction.atomic():
                Damage.objects.filter(digest=digest).delete()
                inspect_again()


def inspect_again() -> None:
    """Has drafts' tests inspected again if they report a damaged file, which may be mended."""
    stuck = TestCase.objects.filter(revision__published_at=None, trouble__contains=" stored file ")
    for draft in Revision.objects.filter(pk__in=list(stuck.values_list("revision", flat=True))):
        stuck.filter(revision=draft).update(inspected_as="", trouble="")
        request_inspection(draft)
