"""Stores what a slice's steps gave, as one zip: in its row if it is small, else in the file store.

The steps of one that is lost or damaged are only done again.
"""

import io
import secrets
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import IO, BinaryIO

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import QuerySet

from grader.sandbox.streams import emptied
from judge.judging.models import Checkpoint, Job

MAX_IN_ROW_BYTES = 256 << 10
# More than a program that prints for ever is usually allowed. Larger tests would take too long.
MAX_COMPRESSED_BYTES = 16 << 20
FOLDER_PREFIX = "job-"
UNREADABLE = (OSError, EOFError, KeyError, zipfile.BadZipFile, zlib.error)


class Writer(ExitStack):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.row = Checkpoint(job_id=job.pk)
        self.file = self.enter_context(tempfile.SpooledTemporaryFile(MAX_IN_ROW_BYTES))  # noqa: SIM115
        self.archive = self.enter_context(zipfile.ZipFile(self.file, "w"))

    @property
    def size(self) -> int:
        return self.file.tell()

    def add(self, key: str, parts: Iterable[BinaryIO]) -> None:
        """Copies each part whole, and leaves it at its end."""
        for number, part in enumerate(parts):
            name, size = f"{key}/{number}", part.seek(0, io.SEEK_END)
            part.seek(0)
            if size <= MAX_COMPRESSED_BYTES:
                self.archive.writestr(name, part.read(), zipfile.ZIP_DEFLATED, compresslevel=1)
            else:
                with self.archive.open(name, "w", force_zip64=True) as copy:
                    shutil.copyfileobj(part, copy)

    def finished(self) -> Checkpoint:
        """The row to save. It is apart from saving, so that no transaction waits for a file."""
        with self:
            self.archive.close()
            self.row.size = self.size
            self.file.seek(0)
            if self.row.size <= MAX_IN_ROW_BYTES:
                self.row.archive = self.file.read()
            else:
                name = f"{FOLDER_PREFIX}{self.row.job_id}/{secrets.token_hex(8)}"
                self.row.file = default_storage.save(name, File(self.file))
        return self.row


class Reader(ExitStack):
    """Steps are asked for in the order that they were stored, so one zip is open at a time."""

    row: Checkpoint | None = None

    def copy(self, row: Checkpoint, key: str, parts: Iterable[BinaryIO]) -> None:
        """Fills each part as it was when it was added. Raises one of UNREADABLE if it cannot."""
        if row is not self.row:
            self.close()
            self.row = None
            self.archive = self.enter_context(zipfile.ZipFile(self.enter_context(opened(row))))
            self.row = row
        for number, part in enumerate(parts):
            with self.archive.open(f"{key}/{number}") as stored:
                shutil.copyfileobj(stored, emptied(part))
            part.flush()


def opened(row: Checkpoint) -> IO[bytes]:
    if row.file:
        return default_storage.open(row.file)
    content = Checkpoint.objects.filter(pk=row.pk).values_list("archive", flat=True).first()
    return io.BytesIO(content or b"")


def of(job: Job) -> QuerySet[Checkpoint]:
    return Checkpoint.objects.filter(job_id=job.pk).defer("archive").order_by("pk")


def delete(job: Job) -> None:
    has_files = of(job).exclude(file="").exists()
    of(job).delete()
    if has_files:
        delete_folder(f"{FOLDER_PREFIX}{job.pk}")


def delete_folder(folder: str) -> None:
    # Another worker may be deleting it too. If not, the daily cleaning tries again.
    with suppress(OSError):
        for name in default_storage.listdir(folder)[1]:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)


def abandoned() -> QuerySet[Checkpoint]:
    """Those of jobs that have been cancelled, dropped or given up."""
    return Checkpoint.objects.exclude(job_id__in=Job.objects.values("pk"))


def delete_abandoned() -> None:
    abandoned().delete()
    for folder in default_storage.listdir("")[0]:
        number = folder.removeprefix(FOLDER_PREFIX)
        if number != folder and number.isdecimal() and not Job.objects.filter(pk=number).exists():
            delete_folder(folder)
