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
from judge.judging.models import Import, Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import GiveWay, Handler, JobKind, Rows
from problems.storage import store

IMPORT = JobKind("import", Priority.BACKGROUND, Rows(Import.objects.all()))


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


def perform(job: Job, wanted: Import, slot: Slot, give_way: GiveWay) -> None:
    own = Import.objects.filter(pk=wanted.pk)
    on_progress = leases.reporter(
        job, give_way, lambda doing, percent: own.update(doing=doing, percent=percent)
    )

    def record(entry: PackageReport) -> None:
        """Adds a package's report, unless that was done as its problem was written."""
        entries = own.get().entries
        if all(each["package"] != entry.package for each in entries):
            own.update(entries=[*entries, dataclasses.asdict(entry)])

    def if_taken(place: str) -> IfTaken:
        return IfTaken(wanted.if_taken.get(place) or wanted.if_taken.get("", IfTaken.REFUSE))

    importer = Importer(
        slot,
        wanted.publishes,
        on_progress,
        wanted.user,
        writing=lambda: leases.holding(job),
        on_entry=record,
        if_taken=if_taken,
        done={each["package"] for each in wanted.entries},
        claimed={each["slug"]: each["package"] for each in wanted.entries},
    )
    try:
        for name, digest in wanted.uploads:
            for entry in importer.import_path(store.local_path(digest), name):
                with leases.holding(job):
                    record(entry)
    finally:
        slot.close(keep=WARM_PYTHON)
    with leases.finishing(job):
        own.update(is_done=True)


def give_up(wanted: Import, error: str) -> None:
    Import.objects.filter(pk=wanted.pk).update(is_done=True, error=error)


HANDLER = Handler(IMPORT, perform, give_up)
