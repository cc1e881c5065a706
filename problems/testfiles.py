"""Gives test files the one form that solutions expect, however they were saved."""

import functools
import hashlib
import io
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from grader.checking.comparisons import CHUNK_BYTES
from grader.text import DOS_END_OF_FILE, NotText, decode

# A file that is not UTF-8 is held in memory to be converted.
MAX_CONVERTED_BYTES = 128 << 20
LFS_POINTER = "version https://git-lfs.github.com/spec/"
NOT_ASCII = re.compile(r"[^\0-\x7f]")
QUOTED_CHARACTERS = 20
# A smaller file is quick to hash, and could be rewritten without its times changing.
MIN_REMEMBERED_BYTES = 1 << 20


@dataclass(frozen=True)
class TestFile:
    # The file itself, or a converted copy.
    path: Path
    # What was changed, and why the file may not be what its author meant. Both are worded to follow
    # the file's name.
    change: str = ""
    doubt: str = ""


def new_file(workspace: Path, content: bytes = b"") -> Path:
    with tempfile.NamedTemporaryFile(dir=workspace, delete=False) as file:
        file.write(content)
    return Path(file.name)


def digest_of(path: Path) -> str:
    """A file's SHA-256. That of a large file is remembered until the file changes."""
    status = path.stat()
    if status.st_size < MIN_REMEMBERED_BYTES:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    return digest_of_version(path, (status.st_ino, status.st_size, status.st_ctime_ns))


@functools.lru_cache(10_000)
def digest_of_version(path: Path, version: tuple[int, ...]) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def normalised(path: Path, workspace: Path, *, ends_line: bool) -> TestFile:
    """A test file as UTF-8 with Unix line ends, and no byte order or end-of-file mark.

    With `ends_line` it also gets a final newline. The original is never changed.
    """
    try:
        start, end, has_returns = outline_of(path)
    except NotText:
        return converted(path, workspace, ends_line)
    if start.startswith(LFS_POINTER):
        return TestFile(path, doubt="is only a Git LFS pointer; fetch it with git lfs pull")
    is_marked = start.startswith("\ufeff") or DOS_END_OF_FILE in end
    if not (has_returns or is_marked or (ends_line and end[-1:] not in ("", "\n"))):
        return TestFile(path)
    copy = new_file(workspace)
    with path.open(encoding="utf-8-sig") as text, copy.open("w", encoding="utf-8") as target:
        shutil.copyfileobj(text, target)
    return TestFile(with_clean_end(copy, ends_line))


def outline_of(path: Path) -> tuple[str, str, bool]:
    """A file's start and end, and whether it has carriage returns. Raises NotText unless UTF-8."""
    start, end, has_returns = "", "", False
    with path.open(encoding="utf-8", newline="") as text:
        try:
            while piece := text.read(CHUNK_BYTES):
                if "\0" in piece:
                    raise NotText
                start, end = start or piece, (end + piece[-2:])[-2:]
                has_returns = has_returns or "\r" in piece
        except UnicodeError:
            raise NotText from None
    return start, end, has_returns


def converted(path: Path, workspace: Path, ends_line: bool) -> TestFile:
    if path.stat().st_size > MAX_CONVERTED_BYTES:
        return TestFile(path, doubt="is not UTF-8, and too large to convert; save it as UTF-8")
    try:
        decoded = decode(path.read_bytes())
    except NotText:
        decoded = None
    if decoded is None or "\0" in decoded.text:
        return TestFile(path, doubt="is not text in any known encoding; save it as UTF-8")
    copy = with_clean_end(new_file(workspace, decoded.text.encode()), ends_line)
    if decoded.is_unclear and (first := NOT_ASCII.search(decoded.text)):
        line = decoded.text.count("\n", 0, first.start()) + 1
        around = decoded.text[max(0, first.start() - QUOTED_CHARACTERS // 2) : first.start()]
        around = around.rpartition("\n")[2] + decoded.text[first.start() :][:QUOTED_CHARACTERS]
        quoted = around.partition("\n")[0]
        return TestFile(
            copy,
            doubt=f"is not UTF-8, and its encoding is unclear (as {decoded.encoding}, line {line} "
            f"has {quoted!r}); save it as UTF-8",
        )
    return TestFile(copy, f"is not UTF-8, and was read as {decoded.encoding}" * decoded.is_guess)


def with_clean_end(copy: Path, ends_line: bool) -> Path:
    with copy.open("r+b") as file:
        start = file.seek(max(0, file.seek(0, io.SEEK_END) - CHUNK_BYTES))
        # An editor may have added a newline after DOS's end-of-file mark.
        end = re.sub(rb"\x1a++\n?\Z", b"", file.read())
        file.seek(start)
        file.write(end + b"\n" * (ends_line and end[-1:] not in (b"", b"\n")))
        file.truncate()
    return copy
