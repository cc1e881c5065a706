"""Brings packages into the site, for the command and for the job alike."""

import dataclasses
import itertools
import logging
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from django.db import DatabaseError, transaction

from grader.sandbox.errors import SandboxError
from grader.slot import Slot
from grader.tools import ToolError
from judge.accounts.models import User
from judge.contests.access.problems import editable_by
from judge.judging import analyses, damage, inspecting, queue
from judge.judging.models import Kind
from problems import admitting, drafts, revisions, store
from problems.content import fingerprint_of
from problems.definition import CheckerKind, Definition, OnProgress, ProblemError, Role
from problems.models import Problem, Revision
from problems.packages.opening import Found, find_packages
from problems.revisions import StoredProblem
from problems.stamps import grading_stamp
from problems.verifying import Verification

logger = logging.getLogger(__name__)

CHECKERS = {CheckerKind.CUSTOM: "a custom checker", CheckerKind.INTERACTIVE: "an interactor"}


class Fate(StrEnum):
    PUBLISHED = "published"
    DRAFT = "draft"
    UNCHANGED = "unchanged"
    REFUSED = "refused"
    # It is no package, but lay among some.
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Entry:
    """What became of one package. Its texts are sentences with no capital and no full stop."""

    package: str
    status: Fate
    summary: str
    slug: str = ""
    title: str = ""
    # What keeps it from being published.
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()


@dataclass
class Importer:
    slot: Slot
    publishes: bool
    on_progress: OnProgress
    # None on the command line, where anything may be replaced.
    user: User | None = None
    # The transaction in which a problem is written, and what else is to be done in it.
    writing: Callable[[], AbstractContextManager[object]] = transaction.atomic
    on_entry: Callable[[Entry], None] = lambda entry: None
    # Each slug with the package that has taken it.
    taken: dict[str, str] = dataclasses.field(default_factory=dict)

    def import_path(self, path: Path, place: str) -> Iterator[Entry]:
        with tempfile.TemporaryDirectory(prefix="cairn-import-") as folder:
            try:
                packages = find_packages(path, place, Path(folder))
            except ProblemError as error:
                packages = [Found(place, "", path, path, fault=str(error))]
            for package in packages:
                self.on_progress(f"Reading {package.name}", 0, 1)
                yield self.attempt(package)

    def attempt(self, package: Found) -> Entry:
        try:
            with tempfile.TemporaryDirectory(prefix="cairn-import-") as folder:
                return self.import_package(package, Path(folder))
        except (ProblemError, ToolError, SandboxError, OSError) as error:
            reason = str(error)
        except (queue.LeaseLost, DatabaseError):
            raise
        except Exception as error:
            logger.exception("importing %r failed", package.place)
            reason = f"Cairn failed to read it ({type(error).__name__})"
        return Entry(package.place, Fate.SKIPPED if package.is_stray else Fate.REFUSED, reason)

    def import_package(self, package: Found, workspace: Path) -> Entry:
        definition = package.read(workspace)
        definition = dataclasses.replace(definition, slug=(slug := admitting.slug_of(package.name)))
        if self.taken.setdefault(slug, package.place) != package.place:
            raise ProblemError(f"{self.taken[slug]} has the same name; rename one of them")
        admitting.refuse_what_does_not_fit(definition)
        fingerprint = fingerprint_of(definition)
        existing = Problem.objects.filter(slug=slug).first()
        damaged = self.damaged_files(existing, definition) if existing else set()
        # A damaged file may be one that only building makes.
        if (
            existing
            and not damaged
            and (same := self.same_revision(existing, definition, fingerprint))
        ):
            return Entry(package.place, Fate.UNCHANGED, f"it is {same}", slug, same.title)

        def on_progress(doing: str, done: int, total: int) -> None:
            self.on_progress(f"{slug}: {doing}", done, total)

        built, found = admitting.admit(definition, self.slot, workspace, on_progress)
        repairs = mend(damaged, built)
        try:
            known = (fingerprint, fingerprint_of(built))
            same = self.same_revision(existing, built, *known) if existing else None
        except ProblemError as error:
            raise ProblemError("; ".join((*repairs, str(error)))) from None
        if same:
            summary = "; ".join((f"it is {same}", *repairs))
            return Entry(package.place, Fate.UNCHANGED, summary, slug, same.title)
        stored = revisions.store_files(built)
        with self.writing():
            revision, notes = self.write(stored, found, fingerprint)
            entry = Entry(
                package.place,
                Fate.DRAFT if revision.is_draft else Fate.PUBLISHED,
                summary_of(built),
                slug,
                built.title,
                errors=tuple(each.text for each in found.findings if each.is_error),
                warnings=(
                    *repairs,
                    *notes,
                    *(each.text for each in found.findings if not each.is_error),
                ),
                changed=(*built.assumptions, *built.changes),
                skipped=built.omissions,
            )
            self.on_entry(entry)
        return entry

    def damaged_files(self, problem: Problem, definition: Definition) -> set[str]:
        self.check_right(problem, definition)
        needed, done = damage.needed_files(revision__problem=problem), itertools.count()
        doing = f"{problem.slug}: Checking its stored files"
        faults = damage.faults_in(needed, lambda: self.on_progress(doing, next(done), len(needed)))
        damage.update_alerts(needed, faults)
        return set(faults)

    def same_revision(
        self, problem: Problem, definition: Definition, *fingerprints: str
    ) -> Revision | None:
        """The one that importing would only repeat. Raises if the problem may not be replaced."""
        self.check_right(problem, definition)
        working = drafts.working_revision(problem)
        is_edited = working.is_draft and not working.fingerprint
        latest = problem.current if is_edited else working
        if latest and not (latest.is_draft and self.publishes):
            # One that is still damaged is worth replacing.
            with suppress(store.DamagedFile):
                known = {latest.fingerprint, fingerprint_of(revisions.whole_definition(latest))}
                if known.intersection(fingerprints):
                    return latest
        if is_edited:
            raise ProblemError(
                f"{problem.slug} has a draft that was edited here, which importing would replace; "
                "publish or discard that first, or rename the package"
            )
        return None

    def check_right(self, problem: Problem, definition: Definition) -> None:
        if self.user and not editable_by(self.user).filter(pk=problem.pk).exists():
            raise ProblemError(f"the address {problem.slug} is someone else's; rename the package")
        known = drafts.working_revision(problem).uuid
        if known and definition.uuid and known != definition.uuid:
            raise ProblemError(
                f"the address {problem.slug} belongs to a problem with another uuid; rename the "
                "package"
            )

    def write(
        self, stored: StoredProblem, found: Verification, fingerprint: str
    ) -> tuple[Revision, list[str]]:
        built, notes = stored.definition, []
        problem, is_new = Problem.objects.select_for_update().get_or_create(slug=built.slug)
        if not is_new:
            # Checking took a while, and someone may have been quicker.
            self.same_revision(problem, built)
            if (before := drafts.working_revision(problem)).title != built.title:
                notes.append(f"the problem at this address was called “{before.title}”")
            problem.revisions.filter(published_at=None).delete()
        elif self.user:
            problem.authors.add(self.user)
        draft = revisions.create_draft(problem, stored, fingerprint)
        answers = dict(draft.tests.values_list("key", "answer_digest"))
        problem.analyses.update_or_create(
            kind=Kind.VERIFY,
            defaults={
                "stamp": grading_stamp(draft),
                "is_done": True,
                "error": "",
                "result": analyses.result_of(found, answers if found.is_sound else {}),
            },
        )
        if not found.is_sound:
            inspecting.request_inspection(draft)
            return draft, notes
        inspecting.mark_inspected(draft)
        if self.publishes:
            draft.published_by = self.user
            revisions.make_current(draft)
            notes += ["the problem stays unpublished"] * problem.is_unpublished
        return draft, notes


def mend(damaged: set[str], built: Definition) -> list[str]:
    """Stores those of the damaged files that the package has. Returns what to tell its user."""
    if not damaged:
        return []
    tests = (file for case in built.cases for file in (case.input, case.answer) if file)
    left = set(damaged)
    for path in {*tests, *(asset.file for asset in built.assets)}:
        with path.open("rb") as file:
            if store.digest_of(file) in left:
                left.remove(store.put_file(file))
    notes = []
    if count := len(damaged - left):
        notes.append(
            f"{count} stored file{' is' if count == 1 else 's are'} mended, and an admin can "
            "now rejudge the judge errors under Status"
        )
    if left:
        notes.append(f"the package lacks {len(left)} of the problem's damaged files")
    return notes


def summary_of(built: Definition) -> str:
    assert built.time_limit_ms
    validators = sum(tool.role in (Role.VALIDATOR, Role.SPEC) for tool in built.tools)
    counts = {
        "test": len(built.cases),
        "group": len(built.groups),
        "solution": len(built.solvers),
        "validator": validators,
    }
    parts = [f"{count} {name}{'s' * (count != 1)}" for name, count in counts.items() if count]
    parts += [f"{built.time_limit_ms / 1000:g} s", f"{built.memory_limit_mib} MiB"]
    parts += filter(None, [CHECKERS.get(built.checker_kind)])
    if built.translations:
        languages = (built.language, *(each.language for each in built.translations))
        parts.append(f"in {' and '.join(languages)}")
    return ", ".join(parts)
