"""An output that also holds files: what was printed, and then each file under its heading."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol

# The name of the part that was printed.
PRINTED = ""


class Comparing(Protocol):
    def accepts(self, output: BinaryIO, answer: BinaryIO) -> bool: ...


@dataclass(frozen=True)
class WrongPart:
    name: str
    # None if the file was not written.
    output: bytes | None
    answer: bytes


def heading_of(name: str, is_written: bool = True) -> bytes:
    return f"==> {name}{'' if is_written else ' is not written'} <==\n".encode()


def parts_of(whole: bytes, names: Sequence[str]) -> dict[str, bytes | None]:
    """Each part by its name. A file that is not there is None.

    A program that prints a heading gains nothing: the true one is then a line too many.
    """
    parts: dict[str, bytes | None] = dict.fromkeys((PRINTED, *names))
    current, start = PRINTED, 0
    is_written = True
    for name in names:
        headings = (re.escape(heading_of(name, each)) for each in (True, False))
        if found := re.compile(b"(?m)^(?:(%b)|%b)" % tuple(headings)).search(whole, start):
            parts[current] = whole[start : found.start()] if is_written else None
            current, start, is_written = name, found.end(), bool(found[1])
    parts[current] = whole[start:] if is_written else None
    return parts


def first_wrong_part(
    checker: Comparing, output: BinaryIO, answer: BinaryIO, names: Sequence[str]
) -> WrongPart | None:
    """The first file that is wrong, or else what was printed if that is."""
    output.seek(0)
    answer.seek(0)
    ours, theirs = parts_of(output.read(), names), parts_of(answer.read(), names)
    for name in (*names, PRINTED):
        given, wanted = ours[name], theirs[name] or b""
        if given is None or not checker.accepts(io.BytesIO(given), io.BytesIO(wanted)):
            return WrongPart(name, given, wanted)
    return None


def unwritten_in(answer: Path, names: Sequence[str]) -> str:
    """The first of these files that an answer lacks, or ""."""
    parts = parts_of(answer.read_bytes(), names) if names else {}
    return next((name for name in names if parts[name] is None), "")
