"""Brings packages into the site, for the command and for the job alike."""

import dataclasses
import logging
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from django.db import DatabaseError, transaction
from django.urls import reverse

from grader.sandbox.errors import SandboxError
from grader.slot import Slot
from grader.tools import ToolError
from judge.access.problems import editable_by
from judge.accounts.models import User
from judge.judging.authoring import analyses, bundled_builds, damage, inspections
from judge.judging.authoring.problem_changes import PROBLEM, ProblemJournal, entrust
from judge.judging.authoring.uploads import Upload
from judge.judging.long_jobs.slicer import Paused
from judge.judging.models import AnalysisKind
from judge.judging.queue import leases
from problems.addresses import addresses_like
from problems.build import admission
from problems.build.verify import Verification
from problems.definition import CheckerKind, Definition, OnProgress, ProblemError, Role
from problems.fingerprints import fingerprint_of
from problems.models import Problem, Revision
from problems.packages.finder import Found
from problems.storage import drafts, revisions, store
from problems.storage.identity import why_another
from problems.storage.revisions import StoredProblem
from problems.storage.stamps import grading_stamp

logger = logging.getLogger(__name__)

SHOWN_TITLE_CHARACTERS = 200


class Fate(StrEnum):
    PUBLISHED = "published"
    DRAFT = "draft"
    UNCHANGED = "unchanged"
    REFUSED = "refused"
    # It is no package, but lay among some.
    SKIPPED = "skipped"


class IfTaken(StrEnum):
    """What to do with a package whose address is another problem's."""

    REFUSE = "refuse"
    REPLACE = "replace"
    KEEP_BOTH = "keep-both"


class Taken(ProblemError):
    def __init__(self, slug: str, reason: str) -> None:
        super().__init__(reason)
        self.slug = slug


@dataclass(frozen=True)
class PackageReport:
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
    # If it is refused because another problem has its address, that address.
    taken: str = ""


@dataclass
class Importer:
    slot: Slot
    publishes: bool
    on_progress: OnProgress
    # None on the command line, which has a right to every problem.
    user: User | None = None
    # The transaction in which a problem is written, and what else is to be done in it.
    writing: Callable[[], AbstractContextManager[object]] = transaction.atomic
    on_entry: Callable[[PackageReport], None] = lambda entry: None
    # Given a package's place, says what to do if its address is taken.
    if_taken: Callable[[str], IfTaken] = lambda place: IfTaken.REFUSE
    # The places of packages that have been dealt with already.
    done: Collection[str] = ()
    # Each slug with the package that has claimed it.
    claimed: dict[str, str] = dataclasses.field(default_factory=dict)

    def import_path(self, path: Path, place: str) -> Iterator[PackageReport]:
        with Upload(path, place) as upload:
            yield from self.import_upload(upload)

    def import_upload(self, upload: Upload) -> Iterator[PackageReport]:
        for package in upload.packages:
            if package.place not in self.done:
                self.on_progress(f"Reading {package.name}", 0, 1)
                yield self.attempt(upload, package)

    def attempt(self, upload: Upload, package: Found) -> PackageReport:
        title = package.title[:SHOWN_TITLE_CHARACTERS]
        try:
            with tempfile.TemporaryDirectory(prefix="cairn-import-") as folder:
                return self.import_package(package, upload.read(package), Path(folder))
        except Taken as taken:
            return PackageReport(
                package.place, Fate.REFUSED, str(taken), title=title, taken=taken.slug
            )
        except (ProblemError, ToolError, SandboxError, OSError) as error:
            reason = str(error)
        except (Paused, leases.LeaseLost, leases.ForAnotherWorker, DatabaseError):
            raise
        except Exception as error:
            logger.exception("importing %r failed", package.place)
            reason = f"Cairn failed to read it ({type(error).__name__})"
        fate = Fate.SKIPPED if package.is_stray else Fate.REFUSED
        return PackageReport(package.place, fate, reason, title=title)

    def claim_address(self, package: Found) -> str:
        own = admission.slug_of(package.name)
        # Two files may well have a question of the same title, and neither can be renamed easily.
        for slug in addresses_like(own) if package.title else [own]:
            if not (package.title and drafts.is_reserved(slug)) and (
                self.claimed.setdefault(slug, package.place) == package.place
            ):
                return slug
        raise ProblemError(f"{self.claimed[own]} has the same name; rename one of them")

    def import_package(self, package: Found, read: Definition, workspace: Path) -> PackageReport:
        definition = dataclasses.replace(read, slug=(slug := self.claim_address(package)))
        admission.refuse_what_does_not_fit(definition)
        fingerprint, choice = fingerprint_of(definition), self.if_taken(package.place)
        if Problem.objects.filter(slug=slug, current__number=0).exists():
            # There has to be a whole problem to compare with, and to go back to.
            bundled_builds.build_now(slug, self.slot, self.on_progress)
        existing = Problem.objects.filter(slug=slug).first()
        if existing and choice is IfTaken.KEEP_BOTH and not self.may_edit(existing):
            existing = None

        def on_progress(doing: str, done: int, total: int) -> None:
            self.on_progress(f"{slug}: {doing}", done, total)

        damaged = self.damaged_files(existing, on_progress) if existing else set()
        # A damaged file may be one that only building makes.
        if existing and not damaged and (same := self.same_revision(existing, fingerprint)):
            return PackageReport(package.place, Fate.UNCHANGED, f"it is {same}", slug, same.title)
        built, found = admission.admit(definition, self.slot, workspace, on_progress)
        repairs = mend(damaged, built)
        known, stored = (fingerprint, fingerprint_of(built)), revisions.store_files(built)
        try:
            # Reading a problem's files to compare them takes too long for a transaction.
            slug, same = self.destination(stored, known, choice)
            if same:
                summary = "; ".join((f"it is {same}", *repairs))
                return PackageReport(package.place, Fate.UNCHANGED, summary, slug, same.title)
            with self.writing():
                revision, notes = self.write(slug, stored, found, fingerprint, choice)
                entry = PackageReport(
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
        except ProblemError as error:
            error.args = ("; ".join((*repairs, str(error))),)
            raise
        return entry

    def destination(
        self, stored: StoredProblem, fingerprints: tuple[str, ...], choice: IfTaken
    ) -> tuple[str, Revision | None]:
        """The slug to import a package under, and any revision there that it would only repeat."""
        own = stored.definition.slug
        for slug in addresses_like(own) if choice is IfTaken.KEEP_BOTH else [own]:
            if slug != own and (drafts.is_reserved(slug) or slug in self.claimed):
                continue
            if (problem := Problem.objects.filter(slug=slug).first()) is None:
                return slug, None
            if self.may_edit(problem):
                if same := self.same_revision(problem, *fingerprints):
                    return slug, same
                # Keeping both a second time renews the first time's problem.
                if not why_another(drafts.working_revision(problem), stored):
                    return slug, None
        return own, None

    def damaged_files(self, problem: Problem, on_progress: OnProgress) -> set[str]:
        self.check_right(problem)
        needed = damage.needed_files(revision__problem=problem)
        return set(damage.check(self.slot, needed, on_progress))

    def same_revision(self, problem: Problem, *fingerprints: str) -> Revision | None:
        """The problem's latest revision if importing would only repeat it, or else None."""
        working = drafts.working_revision(problem)
        latest = problem.current if is_edited(working) else working
        if latest and not (latest.is_draft and self.publishes):
            # One that is still damaged is worth replacing.
            with suppress(store.DamagedFile):
                known = {latest.fingerprint, fingerprint_of(revisions.whole_definition(latest))}
                if known.intersection(fingerprints):
                    return latest
        return None

    def may_edit(self, problem: Problem) -> bool:
        return not self.user or editable_by(self.user).filter(pk=problem.pk).exists()

    def check_right(self, problem: Problem) -> None:
        if not self.may_edit(problem):
            raise Taken(problem.slug, f"the address {problem.slug} is someone else's")

    def check_replacing(self, live: Revision, stored: StoredProblem, choice: IfTaken) -> list[str]:
        """Raises unless the package may replace `live`. Returns notes for whoever is importing."""
        slug, reason = live.problem.slug, why_another(live, stored)
        if reason and choice is not IfTaken.REPLACE:
            raise Taken(
                slug,
                f"the address {slug} belongs to another problem, “{live.title}”, which {reason}",
            )
        # Without a user, nobody could undo it and get the draft back.
        if is_edited(live) and not (reason and self.user):
            raise ProblemError(
                f"{slug} has a draft that was edited here, which importing would replace; "
                "publish or discard that first, or rename the package"
            )
        if not reason:
            is_renamed = live.title != stored.definition.title
            return [f"the problem at this address was called “{live.title}”"] * is_renamed
        note = f"it replaces “{live.title}”"
        if self.user:
            return [f"{note}; you can undo that under Your changes"]
        if current := live.problem.current:
            return [f"{note}; to go back, restore {current} in the workbench"]
        return [note]

    def write(
        self,
        slug: str,
        stored: StoredProblem,
        found: Verification,
        fingerprint: str,
        choice: IfTaken,
    ) -> tuple[Revision, list[str]]:
        problem, is_new = Problem.objects.select_for_update().get_or_create(slug=slug)
        if is_new:
            if self.user:
                entrust(problem, self.user)
            return self.add_revision(problem, stored, found, fingerprint), []
        self.check_right(problem)
        journal = ProblemJournal()
        with journal.revising(problem) as live:
            notes = self.check_replacing(live, stored, choice)
            problem.revisions.filter(published_at=None).delete()
            revision = self.add_revision(problem, stored, found, fingerprint)
        if self.user and journal.steps:
            summary = f"{live.title}: Replaced by the package of {revision.title}."
            link = reverse("workbench:revisions", args=[slug])
            PROBLEM.record(self.user, problem.pk, journal, summary, link)
        if problem.is_archived or problem.is_hidden:
            notes.append(f"the problem stays {'archived' if problem.is_archived else 'hidden'}")
        return revision, notes

    def add_revision(
        self, problem: Problem, stored: StoredProblem, found: Verification, fingerprint: str
    ) -> Revision:
        draft = revisions.create_draft(problem, stored, fingerprint)
        answers = dict(draft.tests.values_list("key", "answer_digest"))
        problem.analyses.update_or_create(
            kind=AnalysisKind.VERIFY,
            defaults={
                "stamp": grading_stamp(draft),
                "is_done": True,
                "error": "",
                "result": analyses.result_of(found, answers if found.is_sound else {}),
            },
        )
        if not found.is_sound:
            inspections.request_inspection(draft)
            return draft
        inspections.mark_inspected(draft)
        if self.publishes:
            draft.published_by = self.user
            revisions.make_current(draft)
        return draft


def is_edited(working: Revision) -> bool:
    return working.is_draft and not working.fingerprint


def mend(damaged: set[str], built: Definition) -> list[str]:
    """Stores those of the damaged files that the package has. Returns what to tell its user."""
    if not damaged:
        return []
    left = set(damaged)
    for path in built.paths:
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
    if built.checker_kind is CheckerKind.CUSTOM:
        parts.append("a custom checker" if built.kind.compares_output else "an interactor")
    if built.translations:
        languages = (built.language, *(each.language for each in built.translations))
        parts.append(f"in {' and '.join(languages)}")
    return ", ".join(parts)
