"""The job of importing the zips and XML files that someone has uploaded."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.db import transaction

from grader.languages.toolchains import WARM_PYTHON
from grader.slot import Slot
from judge.accounts.models import User
from judge.judging.authoring.importer import IfTaken, Importer, PackageReport
from judge.judging.authoring.uploads import Upload
from judge.judging.long_jobs.logbook import MAX_AUTHORS_BYTES, in_slices
from judge.judging.long_jobs.slicer import progress_in
from judge.judging.models import Import, Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Rows
from problems.storage import store

IMPORT = JobKind("import", Priority.BACKGROUND, Rows(Import.objects.all()))
# Unpacking a large upload takes many slices' time, so a worker keeps it while it does other jobs.
MAX_KEPT_UPLOADS = 3
# By name and digest, the last to be used last.
kept_uploads: dict[tuple[str, str], Upload] = {}


@transaction.atomic
def start(
    user: User, uploads: list[tuple[str, str]], publishes: bool, if_taken: IfTaken = IfTaken.REFUSE
) -> Import:
    """Queues an import of the uploads, each of which is a name and a digest in the file store."""
    started = user.imports.create(uploads=uploads, publishes=publishes, if_taken={"": if_taken})
    IMPORT.enqueue(started, user)
    return started


def resume(done: Import, choices: dict[str, IfTaken]) -> None:
    """Queues a finished import again for the packages in `choices`. Call with its row locked."""
    if any(store.age_of(digest) is None for _, digest in done.uploads):
        raise ValidationError("The uploaded files are no longer kept. Import them again.")
    done.entries = [each for each in done.entries if each["package"] not in choices]
    done.uploads_done, done.claimed = 0, {each["slug"]: each["package"] for each in done.entries}
    done.if_taken |= choices
    done.is_done, done.error, done.percent, done.doing = False, "", 0, "Waiting for a worker"
    done.save()
    IMPORT.enqueue(done, done.user)


def start_with_files(
    user: User, files: Sequence[UploadedFile], publishes: bool, if_taken: IfTaken = IfTaken.REFUSE
) -> Import:
    names = [each.name or "package.zip" for each in files]
    if not files:
        raise ValidationError("Choose a zip, an XML file or a folder first.")
    if len(set(names)) < len(names):
        raise ValidationError(
            "Two of the files have the same name, and a name is a problem's address."
        )
    return start(user, list(zip(names, map(stored, files), strict=True)), publishes, if_taken)


def stored(file: UploadedFile) -> str:
    if isinstance(file, TemporaryUploadedFile):
        return store.put(Path(file.temporary_file_path()))
    return store.put_bytes(file.read())


def perform(job: Job, wanted: Import, slot: Slot) -> None:
    own = Import.objects.filter(pk=wanted.pk)

    def record(entry: PackageReport) -> None:
        """Adds a package's report, unless that was done as its problem was written."""
        entries = own.get().entries
        if all(each["package"] != entry.package for each in entries):
            own.update(entries=[*entries, dataclasses.asdict(entry)], claimed=wanted.claimed)

    def if_taken(place: str) -> IfTaken:
        return IfTaken(wanted.if_taken.get(place) or wanted.if_taken.get("", IfTaken.REFUSE))

    with in_slices(job, slot, progress_in(own), MAX_AUTHORS_BYTES) as book:
        importer = Importer(
            slot,
            wanted.publishes,
            book.report,
            wanted.user,
            writing=lambda: leases.holding(job),
            on_entry=record,
            if_taken=if_taken,
            done={each["package"] for each in wanted.entries},
            claimed=wanted.claimed,
        )
        try:
            for number, (name, digest) in list(enumerate(wanted.uploads))[wanted.uploads_done :]:
                for entry in importer.import_upload(unpacked(name, digest)):
                    with leases.holding(job):
                        record(entry)
                    book.forget()
                    book.before_piece()
                with leases.holding(job):
                    own.update(uploads_done=number + 1)
                kept_uploads.pop((name, digest)).close()
        finally:
            slot.close(keep=WARM_PYTHON)
    with leases.finishing(job):
        own.update(is_done=True)


def unpacked(name: str, digest: str) -> Upload:
    upload = kept_uploads.pop((name, digest), None) or Upload(store.local_path(digest), name)
    let_go(but=MAX_KEPT_UPLOADS - 1)
    return kept_uploads.setdefault((name, digest), upload)


def let_go(but: int = 0) -> None:
    while len(kept_uploads) > but:
        kept_uploads.pop(next(iter(kept_uploads))).close()


def give_up(wanted: Import, error: str) -> None:
    Import.objects.filter(pk=wanted.pk).update(is_done=True, error=error)


HANDLER = Handler(IMPORT, perform, give_up, let_go=let_go)
