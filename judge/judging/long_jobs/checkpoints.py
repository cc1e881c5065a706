"""Stores what a slice's steps gave, as one zip: in its row if it is small, else in the file store.

Whatever is lost or damaged here is only done again.
"""

import io
import logging
import secrets
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import BinaryIO

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import QuerySet

from judge.judging.models import Checkpoint, Job

logger = logging.getLogger(__name__)

MAX_IN_ROW_BYTES = 256 << 10
# Compressing more would take about as long as making it did.
MAX_COMPRESSED_BYTES = 1 << 20
FOLDER_PREFIX = "job-"
UNREADABLE = (OSError, EOFError, KeyError, zipfile.BadZipFile, zlib.error)


class Writer(ExitStack):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self.row = Checkpoint(job_id=job.pk)
        self.file = self.enter_context(tempfile.SpooledTemporaryFile(MAX_IN_ROW_BYTES))  # noqa: SIM115
        self.archive = self.enter_context(zipfile.ZipFile(self.file, "w"))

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
            size = self.file.tell()
            self.file.seek(0)
            if size <= MAX_IN_ROW_BYTES:
                self.row.archive = self.file.read()
                return self.row
            name = f"{FOLDER_PREFIX}{self.row.job_id}/{secrets.token_hex(8)}"
            try:
                self.row.file = default_storage.save(name, File(self.file))
            except OSError as error:
                logger.warning("a slice of job %d is not stored: %s", self.row.job_id, error)
        return self.row


class Reader(ExitStack):
    """Steps are asked for in the order that they were stored, so one zip is open at a time."""

    row: Checkpoint | None = None

    def copy(self, row: Checkpoint, key: str, parts: Iterable[BinaryIO]) -> None:
        """Fills each part as it was when it was added. Raises one of UNREADABLE if it cannot."""
        if row is not self.row:
            self.close()
            self.row = None
            file = default_storage.open(row.file) if row.file else io.BytesIO(row.archive)
            self.archive = self.enter_context(zipfile.ZipFile(self.enter_context(file)))
            self.row = row
        for number, part in enumerate(parts):
            with self.archive.open(f"{key}/{number}") as stored:
                shutil.copyfileobj(stored, emptied(part))
            part.flush()


def emptied(stream: BinaryIO) -> BinaryIO:
    stream.seek(0)
    stream.truncate()
    return stream


def delete(rows: list[Checkpoint]) -> None:
    if rows:
        Checkpoint.objects.filter(job_id=rows[0].job_id, pk__lte=rows[-1].pk).delete()
    if any(each.file for each in rows):
        # The daily cleaning tries again.
        with suppress(OSError):
            delete_folder(f"{FOLDER_PREFIX}{rows[0].job_id}")


def delete_folder(folder: str) -> None:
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
