"""Test files and assets, each stored once under the hash of its content, and checked against it."""

import errno
import functools
import hashlib
import io
import logging
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import IO, Any, cast

from django.conf import settings
from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage
from django.dispatch import Signal
from django.utils import timezone

from grader import grade
from problems.storage.whole_file import whole_file

logger = logging.getLogger(__name__)

DIGEST = re.compile("[0-9a-f]{64}")
EMPTY = hashlib.sha256().hexdigest()
# Cleaning up spares files that were written lately, so one that is wanted again is written again.
FRESH_FOR = timedelta(days=1)
# The coarsest step of file times. A file changed more recently could change again and keep the same
# times.
SETTLED_AFTER_S = 2
MAX_REMEMBERED_FILES = 100_000
# Errors that belong to one file, unlike a lack of memory or of descriptors.
UNREADABLE = {errno.EACCES, errno.EIO, errno.EISDIR, errno.ENOTDIR, errno.ELOOP, errno.EBADMSG}
MISSING, ALTERED = "is missing", "is damaged"
UNAVAILABLE = "[this file is damaged or missing]"

# Sent with `damage`, a DamagedFile.
damage_found = Signal()
# Sent with `digest`.
file_stored = Signal()


class StoreUnreachable(OSError):
    """The store cannot give or take a file. It is the site's fault, and never a user's."""


class DamagedFile(StoreUnreachable):
    """A stored file is missing, altered or unreadable. Unlike an outage, this does not pass."""

    def __init__(self, digest: str, fault: str) -> None:
        super().__init__(f"the stored file {digest[:12]} {fault}")
        self.digest, self.fault = digest, fault


class FolderStorage(FileSystemStorage):
    """A file store in a folder.

    A name promises its content, so a file appears whole or not at all.
    """

    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        return name

    def _save(self, name: str, content: IO[Any]) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            # Root may have a data folder of its own, and share this one with another user's site.
            if os.geteuid() == 0 and (owner := os.stat(self.location)).st_uid:
                os.lchown(path.parent, owner.st_uid, owner.st_gid)
                os.fchown(file.fileno(), owner.st_uid, owner.st_gid)
            shutil.copyfileobj(content, file)
        return name


def write_whole(path: Path, content: IO[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with whole_file(path) as file:
        shutil.copyfileobj(content, file)


def name_of(digest: str) -> str:
    return f"{digest[:2]}/{digest}"


def digest_of(file: IO[bytes]) -> str:
    """The digest of an open file, which is left at its start."""
    file.seek(0)
    digest = hashlib.file_digest(cast("io.BufferedReader", file), "sha256").hexdigest()
    file.seek(0)
    return digest


def is_folder() -> bool:
    return isinstance(default_storage, FileSystemStorage)


def age_of(digest: str) -> timedelta | None:
    """How long ago a file was last stored, or None if there is no such file."""
    try:
        return timezone.now() - default_storage.get_modified_time(name_of(digest))
    except FileNotFoundError:
        return None


def digests() -> Iterator[str]:
    for folder in default_storage.listdir("")[0]:
        if re.fullmatch("[0-9a-f]{2}", folder):
            with suppress(PermissionError):  # Each file that is needed there gets its own alert.
                yield from filter(DIGEST.fullmatch, default_storage.listdir(folder)[1])


def delete(digest: str) -> None:
    default_storage.delete(name_of(digest))


def put(path: Path) -> str:
    with path.open("rb") as file:
        return put_file(file)


def put_bytes(content: bytes) -> str:
    return put_file(io.BytesIO(content))


def put_file(file: IO[bytes]) -> str:
    """Stores a file and returns its digest. Storing it again mends a damaged copy."""
    digest = digest_of(file)
    # To check a remote file would cost as much as to send it.
    if not is_folder() or fault_of(digest) or (age_of(digest) or FRESH_FOR) >= FRESH_FOR:
        default_storage.save(name_of(digest), File(file))
    file_stored.send(None, digest=digest)
    return digest


@contextmanager
def as_damage(digest: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise DamagedFile(digest, MISSING) from None
    except OSError as error:
        if error.errno in UNREADABLE:
            raise DamagedFile(digest, f"cannot be read ({error.strerror})") from None
        raise


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except DamagedFile as damage:
        damage_found.send(None, damage=damage)
        raise


def checked(digest: str) -> IO[bytes]:
    """Opens the store's own copy, hashing it every time. Damage is raised, but not signalled."""
    with as_damage(digest), ExitStack() as on_failure:
        file = on_failure.enter_context(default_storage.open(name_of(digest)))
        if digest_of(file) != digest:
            raise DamagedFile(digest, ALTERED)
        on_failure.pop_all()
        return file


def fault_of(digest: str) -> str:
    """What is wrong with the store's own copy of a file. Empty if it is sound."""
    try:
        checked(digest).close()
    except DamagedFile as damage:
        return damage.fault
    return ""


def check_path(path: Path) -> None:
    """Checks a local file against its name, hashing it only at first and after it has changed."""
    with as_damage(path.name):
        status = os.stat(path)
        is_settled = abs(time.time() - status.st_ctime) > SETTLED_AFTER_S
        check = check_version if is_settled else check_version.__wrapped__
        check(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@functools.lru_cache(MAX_REMEMBERED_FILES)
def check_version(path: Path, version: tuple[int, ...]) -> None:
    with path.open("rb") as file:
        if digest_of(file) != path.name:
            raise DamagedFile(path.name, ALTERED)


def local_path(digest: str) -> Path:
    """The path of a checked local copy of a file. One from a remote store is fetched once."""
    with reporting_damage():
        if is_folder():
            check_path(path := Path(default_storage.path(name_of(digest))))
            return path
        try:
            check_path(path := Path(settings.FILE_CACHE) / name_of(digest))
        except DamagedFile as damage:
            if damage.fault != MISSING:
                logger.warning("the cached file %s %s, so it is fetched again", path, damage.fault)
            with checked(digest) as file:
                write_whole(path, file)
        return path


def confirm_unchanged(paths: Iterable[Path]) -> None:
    """Raises if files from `local_path` were damaged in use. Call it before believing a result."""
    for path in paths:
        try:
            check_path(path)
        except DamagedFile as damage:
            # Not a DamagedFile, as only a cached copy may be damaged. The next attempt finds out.
            raise OSError(f"{damage}, which happened while it was in use") from None


def opened(digest: str) -> IO[bytes]:
    if is_folder():
        return local_path(digest).open("rb")
    with reporting_damage():
        return checked(digest)


def read(digest: str, max_bytes: int = -1) -> bytes:
    """A stored file's content, or only its first `max_bytes`.

    A file that is cut short is not checked, as that would mean reading all of it.
    """
    if max_bytes < 0:
        with opened(digest) as file:
            return file.read()
    with reporting_damage(), as_damage(digest):
        if read_start := getattr(default_storage, "read_start", None):
            content: bytes = read_start(name_of(digest), max_bytes + 1)
        else:
            with default_storage.open(name_of(digest)) as file:
                content = file.read(max_bytes + 1)
        if len(content) <= max_bytes and hashlib.sha256(content).hexdigest() != digest:
            raise DamagedFile(digest, ALTERED)
    return content[:max_bytes]


def text_of(digest: str, max_bytes: int) -> str:
    return grade.start_of(io.BytesIO(read(digest, max_bytes + 1)), max_bytes)


def start_of(digest: str, max_bytes: int) -> str:
    """As `text_of`, but a damaged file gives a placeholder, so a preview cannot break its page."""
    with suppress(DamagedFile):
        return text_of(digest, max_bytes)
    return UNAVAILABLE
