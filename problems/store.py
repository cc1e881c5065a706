"""Test files and assets, each stored once under the hash of its content."""

import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.utils import timezone

from grader import grading

DIGEST = re.compile("[0-9a-f]{64}")
# Cleaning up spares files that were written lately, so one that is wanted again is written again.
FRESH_FOR = timedelta(days=1)


class StoreUnreachable(OSError):
    pass


class FolderStorage(FileSystemStorage):
    """A name stands for its content, so a file must appear whole or not at all."""

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: IO[Any]) -> str:
        write_whole(Path(self.path(name)), content)
        return name


def write_whole(path: Path, content: IO[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=".partial-")
    try:
        with open(descriptor, "wb") as file:
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(descriptor)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)


def name_of(digest: str) -> str:
    return f"{digest[:2]}/{digest}"


def age_of(digest: str) -> timedelta | None:
    """None if there is no such file."""
    try:
        return timezone.now() - default_storage.get_modified_time(name_of(digest))
    except FileNotFoundError:
        return None


def is_fresh(digest: str) -> bool:
    return (age := age_of(digest)) is not None and age < FRESH_FOR


def digests() -> Iterator[str]:
    for folder in default_storage.listdir("")[0]:
        if re.fullmatch("[0-9a-f]{2}", folder):
            yield from filter(DIGEST.fullmatch, default_storage.listdir(folder)[1])


def delete(digest: str) -> None:
    default_storage.delete(name_of(digest))


def put(path: Path) -> str:
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        if not is_fresh(digest):
            file.seek(0)
            default_storage.save(name_of(digest), File(file))
    return digest


def put_bytes(content: bytes) -> str:
    digest = hashlib.sha256(content).hexdigest()
    if not is_fresh(digest):
        default_storage.save(name_of(digest), ContentFile(content))
    return digest


def opened(digest: str) -> IO[bytes]:
    return default_storage.open(name_of(digest))


def start_of(digest: str, most_bytes: int) -> str:
    with opened(digest) as file:
        return grading.start_of(file, most_bytes)


def read(digest: str, most_bytes: int = -1) -> bytes:
    with opened(digest) as file:
        return file.read(most_bytes)


def local_path(digest: str) -> Path:
    """Where a worker can read the file. One from a remote store is fetched once."""
    if isinstance(default_storage, FileSystemStorage):
        return Path(default_storage.path(name_of(digest)))
    cached = Path(settings.FILE_CACHE) / name_of(digest)
    if not cached.exists():
        with opened(digest) as file:
            write_whole(cached, file)
    return cached
