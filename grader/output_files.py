"""Takes a solution's output from the files that it wrote, where its problem names any."""

import dataclasses
import io
from pathlib import Path
from typing import BinaryIO

from grader.checking.written import heading_of
from grader.sandbox.folder import left_in
from grader.sandbox.runs import Outcome
from grader.sandbox.streams import KEPT_END_BYTES, emptied
from grader.tasks import Folder


def collect(
    folder: Folder, work: Path, outcome: Outcome, output: BinaryIO, max_bytes: int
) -> Outcome:
    """Turns `output`, which holds what was printed, into what is to be judged."""
    if outcome.killed_for or outcome.output_overflowed:
        return outcome
    if folder.output_file and (content := content_of(work, folder.output_file, max_bytes)):
        output.seek(0)
        # What it printed is then only shown, as standard error is.
        printed = output.read(KEPT_END_BYTES).decode(errors="replace")
        outcome = dataclasses.replace(outcome, stderr=printed + outcome.stderr)
        emptied(output).write(content)
    size = output.seek(0, io.SEEK_END)
    for name in folder.must_write:
        end_line(output)
        content = content_of(work, name, max(0, max_bytes - size))
        size += len(content or b"")
        output.write(heading_of(name, is_written=content is not None) + (content or b""))
        end_line(output)
    return dataclasses.replace(outcome, output_overflowed=size > max_bytes)


def content_of(work: Path, name: str, max_bytes: int) -> bytes | None:
    if (file := left_in(work, name)) is None:
        return None
    with file:
        return file.read(max_bytes + 1)


def end_line(output: BinaryIO) -> None:
    output.seek(max(0, output.seek(0, io.SEEK_END) - 1))
    if output.read(1) not in (b"", b"\n"):
        output.write(b"\n")
