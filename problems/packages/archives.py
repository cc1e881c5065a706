"""Unpacks a zip, within stated limits."""

import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from problems.definition import ProblemError

MAX_FILES = 20_000
MAX_UNPACKED_BYTES = 4 << 30
MAX_DEPTH = 32
MAX_LINK_BYTES = 4096
OTHER_ARCHIVES = {b"Rar!": "RAR", b"7z\xbc\xaf": "7-Zip", b"\x1f\x8b": "gzip"}


def unpack(archive: Path, folder: Path) -> None:
    with archive.open("rb") as file:
        start = file.read(4)
    for magic, kind in OTHER_ARCHIVES.items():
        if start.startswith(magic):
            raise ProblemError(f"{archive.name} is a {kind} archive; only zip is read")
    try:
        with zipfile.ZipFile(archive) as opened:
            extract(opened, folder)
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError) as error:
        raise ProblemError(f"{archive.name} is damaged or not a zip archive: {error}") from None
    except NotImplementedError as error:
        raise ProblemError(f"{archive.name} cannot be read: {error}") from None


def extract(archive: zipfile.ZipFile, folder: Path) -> None:
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise ProblemError(f"the archive holds more than {MAX_FILES} files")
    # zipfile never yields more than a member's stated size, so this bounds what is written.
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        raise ProblemError(f"the archive unpacks to more than {MAX_UNPACKED_BYTES >> 30} GiB")
    if any(member.flag_bits & 1 for member in members):
        raise ProblemError("the archive is protected by a password")
    targets = [folder / safe_path(member.filename) for member in members]
    links = []
    for member, target in zip(members, targets, strict=True):
        if member.filename.endswith(("/", "\\")):
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(member) as source:
            if stat.S_ISLNK(member.external_attr >> 16):
                links.append((target, source.read(MAX_LINK_BYTES).decode().replace("\0", "")))
            else:
                with target.open("wb") as file:
                    shutil.copyfileobj(source, file)
    # Last, so that nothing is ever written through a link.
    for link, destination in links:
        link.symlink_to(destination)


def safe_path(name: str) -> PurePosixPath:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts:
        raise ProblemError(f"the path {name!r} leaves the archive")
    if len(path.parts) > MAX_DEPTH:
        raise ProblemError(f"the archive has folders nested more than {MAX_DEPTH} deep")
    return path
