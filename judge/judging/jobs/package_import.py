"""The job of importing the zips that someone has uploaded."""

import dataclasses
from collections.abc import Callable, Sequence
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.db import transaction
from django.db.models import QuerySet

from grader.languages.toolchains import WARM_PYTHON
from grader.slot import Slot
from judge.accounts.models import User
from judge.judging.authoring.importer import Entry, IfTaken, Importer
from judge.judging.models import Import, Job, Kind, Priority
from judge.judging.queue import leases
from problems.storage import store


@transaction.atomic
def start(
    user: User, uploads: list[tuple[str, str]], publishes: bool, if_taken: IfTaken = IfTaken.REFUSE
) -> Import:
    """Each upload is a name, and a digest in the file store."""
    started = user.imports.create(uploads=uploads, publishes=publishes, if_taken={"": if_taken})
    enqueue(started)
    return started


def enqueue(wanted: Import) -> None:
    subject, user = str(wanted.pk), wanted.user
    leases.enqueue(Job(kind=Kind.IMPORT, priority=Priority.BACKGROUND, user=user, subject=subject))


def resume(done: Import, choices: dict[str, IfTaken]) -> None:
    """Tries these packages again. Call with its row locked."""
    if any(store.age_of(digest) is None for _, digest in done.uploads):
        raise ValidationError("The uploaded files are no longer kept. Import them again.")
    done.entries = [each for each in done.entries if each["package"] not in choices]
    done.if_taken |= choices
    done.is_done, done.error, done.percent, done.doing = False, "", 0, "Waiting for a worker"
    done.save()
    enqueue(done)


def start_with_files(
    user: User, files: Sequence[UploadedFile], publishes: bool, if_taken: IfTaken = IfTaken.REFUSE
) -> Import:
    names = [each.name or "package.zip" for each in files]
    if not files:
        raise ValidationError("Choose a zip or a folder first.")
    if len(set(names)) < len(names):
        raise ValidationError(
            "Two of the files have the same name, and a name is a problem's address."
        )
    return start(user, list(zip(names, map(stored, files), strict=True)), publishes, if_taken)


def stored(file: UploadedFile) -> str:
    if isinstance(file, TemporaryUploadedFile):
        return store.put(Path(file.temporary_file_path()))
    return store.put_bytes(file.read())


def import_of(job: Job) -> QuerySet[Import]:
    return Import.objects.filter(pk=int(job.subject))


def run(job: Job, slot: Slot, give_way: Callable[[], None]) -> None:
    wanted = import_of(job).get()
    on_progress = leases.reporter(
        job, give_way, lambda doing, percent: import_of(job).update(doing=doing, percent=percent)
    )

    def record(entry: Entry) -> None:
        """One that wrote a problem was recorded along with it."""
        entries = import_of(job).get().entries
        if all(each["package"] != entry.package for each in entries):
            import_of(job).update(entries=[*entries, dataclasses.asdict(entry)])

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
        import_of(job).update(is_done=True)


def give_up(job: Job, error: str) -> None:
    import_of(job).update(is_done=True, error=error)
