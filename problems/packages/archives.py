"""Unpacks a zip, within stated limits."""

import bz2
import copy
import errno
import io
import lzma
import re
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from chardet import EncodingEra

from grader.text import NotText, decode
from problems.definition import ProblemError

MAX_FILES = 20_000
MAX_UNPACKED_BYTES = 4 << 30
MAX_DEPTH = 32
MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 1024
MAX_LINK_BYTES = 4096
MAX_INDEX_BYTES = 8 << 20
MAX_DICTIONARY_BYTES = 64 << 20
CHUNK_BYTES = 1 << 16
START_BYTES = 512
UTF8_NAME_FLAG = 0x800
ZIP_SUFFIXES = (".zip", ".kpp")
ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08")
OTHER_ARCHIVES = {
    "RAR": rb"Rar!\x1a\x07",
    "7-Zip": rb"7z\xbc\xaf",
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9]1AY&SY",
    "tar.xz or xz": rb"\xfd7zXZ\0",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
    "tar": rb"(?s).{257}ustar(\0|  \0)",
}
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, ValueError)


@dataclass
class Tally:
    """Counts files and unpacked bytes against the limits, which several archives can share."""

    subject: str = "the archive"
    files: int = 0
    size: int = 0

    def add(self, files: int, size: int) -> None:
        self.files += files
        self.size += size
        if self.files > MAX_FILES:
            raise ProblemError(f"{self.subject} holds more than {MAX_FILES} files")
        if self.size > MAX_UNPACKED_BYTES:
            raise ProblemError(
                f"{self.subject} unpacks to more than {MAX_UNPACKED_BYTES >> 30} GiB"
            )


class BoundedReader(io.BufferedReader):
    """Refuses a huge read, as zipfile loads the whole index before its entries can be counted."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_INDEX_BYTES:
            raise ProblemError(f"the archive's list of files is over {MAX_INDEX_BYTES >> 20} MiB")
        return super().read(size)


def unpack(archive: Path, folder: Path, name: str = "", tally: Tally | None = None) -> None:
    with open_zip(archive, name or archive.name) as opened:
        links = []
        for path, member in checked_members(opened, tally or Tally()).items():
            target = folder / path
            target.parent.mkdir(parents=True, exist_ok=True)
            if is_link(member):
                destination = start_of(opened, member, MAX_LINK_BYTES).decode()
                links.append((target, destination.replace("\0", "")))
            else:
                extract(opened, member, target)
    # Links are made last, so that nothing is ever written through one.
    for link, destination in links:
        link.symlink_to(destination)


def other_archive_kind(start: bytes) -> str:
    return next((kind for kind, mark in OTHER_ARCHIVES.items() if re.match(mark, start)), "")


@contextmanager
def open_zip(path: Path, name: str) -> Iterator[zipfile.ZipFile]:
    """Opens a zip, and raises ProblemError for damage, even if it shows only while reading."""
    with BoundedReader(io.FileIO(str(path))) as file:
        if kind := other_archive_kind(file.read(START_BYTES)):
            raise ProblemError(f"{name} is a {kind} archive; only zip is read")
        try:
            with zipfile.ZipFile(file, metadata_encoding=encoding_of_names(file)) as opened:
                yield opened
        except (*DAMAGE, OverflowError, OSError) as error:
            # Bad bzip2 data has no errno, and a bad offset is EINVAL. A full disk is not damage.
            if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
                raise
            cause = str(error)[:200] or "it ends too early"
            raise ProblemError(f"{name} is damaged or not a zip archive: {cause}") from None
        except NotImplementedError as error:
            raise ProblemError(f"{name} cannot be read: {error}") from None


def encoding_of_names(file: IO[bytes]) -> str | None:
    """Guesses the encoding of names not marked as UTF-8: the code page of the zip's maker."""
    with zipfile.ZipFile(file) as opened:
        unmarked = (each for each in opened.infolist() if not each.flag_bits & UTF8_NAME_FLAG)
        names = [each.orig_filename.encode("cp437") for each in unmarked]
    # Each name counts once, since one folder's name a thousand times over is no better evidence.
    parts = {part: None for name in names for part in name.split(b"/") if not part.isascii()}
    try:
        return decode(b"\n".join(parts), EncodingEra.MODERN_WEB | EncodingEra.DOS).encoding
    except NotText:
        return None


def checked_members(archive: zipfile.ZipFile, tally: Tally) -> dict[str, zipfile.ZipInfo]:
    """The files and links by path, if the index shows nothing wrong with any of them."""
    members = archive.infolist()
    # No more than a member's stated size is ever read, so this bounds what is written.
    tally.add(len(members), sum(member.file_size for member in members))
    if any(member.flag_bits & 1 for member in members):
        raise ProblemError("the archive is protected by a password")
    files = {}
    for member in members:
        path = str(safe_path(member.filename))
        if member.filename.endswith(("/", "\\")):
            continue
        if path == ".":
            raise ProblemError("the archive holds a file with no name")
        if path in files:
            raise ProblemError(f"the archive holds {path!r} twice")
        files[path] = member
    for path in files:
        folder = path
        while folder := folder.rpartition("/")[0]:
            if folder in files:
                raise ProblemError(f"the archive holds {folder!r} as both a file and a folder")
    return files


def safe_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    if len(name.encode()) > MAX_PATH_BYTES or any(
        len(part.encode()) > MAX_NAME_BYTES for part in path.parts
    ):
        raise ProblemError(f"the name that begins {name[:40]!r} is too long")
    if path.is_absolute() or ".." in path.parts or re.match(r"[A-Za-z]:[/\\]", name):
        raise ProblemError(f"the path {name!r} leaves the archive")
    if len(path.parts) > MAX_DEPTH:
        raise ProblemError(f"the archive has folders nested more than {MAX_DEPTH} deep")
    return path


def is_link(member: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(member.external_attr >> 16)


def start_of(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int = START_BYTES) -> bytes:
    with open_member(archive, member) as source:
        return source.read(min(size, member.file_size))


def extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    left, checksum = member.file_size, 0
    with open_member(archive, member) as source, target.open("wb") as file:
        while left and (chunk := source.read(min(left, CHUNK_BYTES))):
            left -= file.write(chunk)
            checksum = zlib.crc32(chunk, checksum)
    if left or checksum != member.CRC:
        raise zipfile.BadZipFile(f"{member.filename!r} does not match its size or checksum")


@contextmanager
def open_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo
) -> Iterator[IO[bytes] | io.BufferedIOBase]:
    if member.compress_type not in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
        with archive.open(member) as source:
            yield source
        return
    # zipfile expands these two without a bound, and a few kilobytes can hold gigabytes.
    stored = copy.copy(member)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, member.compress_size
    del stored.CRC  # It is that of the expanded data, which extract() checks.
    with archive.open(stored) as packed:
        is_bzip2 = member.compress_type == zipfile.ZIP_BZIP2
        with bz2.BZ2File(packed) if is_bzip2 else open_lzma(packed, member.file_size) as expanded:
            yield expanded


def open_lzma(packed: IO[bytes], size: int) -> lzma.LZMAFile:
    settings, dictionary = struct.unpack("<4xBI", packed.read(9))
    dictionary = max(4096, min(dictionary, size))
    if dictionary > MAX_DICTIONARY_BYTES:
        raise NotImplementedError(f"its LZMA dictionary is over {MAX_DICTIONARY_BYTES >> 20} MiB")
    bits = {"lc": settings % 9, "lp": settings // 9 % 5, "pb": settings // 45}
    filters = [{"id": lzma.FILTER_LZMA1, "dict_size": dictionary, **bits}]
    return lzma.LZMAFile(packed, format=lzma.FORMAT_RAW, filters=filters)
