"""Writes a command's output file whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from judge.cli.failure import CommandFailed
from judge.infra.ownership import as_invoker
from problems.storage.store import StoreUnreachable
from problems.storage.whole_file import WholeFile


@dataclass
class Output:
    file: BinaryIO
    # It may be given another name in the same folder while it is being written.
    path: Path


@contextmanager
def whole_output(name: str) -> Iterator[Output]:
    """Yields a file that gets this name only on success, so a failure spoils no earlier file."""
    if (target := Path(name)).is_dir():
        raise CommandFailed(f"{target} is a folder; name the zip to write")
    if target.exists() and not target.is_file():
        raise CommandFailed(f"{target} is a pipe or a device; name the zip to write")
    try:
        with as_invoker():
            new = WholeFile(target.parent)
        try:
            yield (output := Output(new.file, target))
            with as_invoker():
                new.keep_as(output.path)
        finally:
            with as_invoker():
                new.close()
    except StoreUnreachable:
        raise
    except OSError as error:
        raise CommandFailed(f"cannot write {target}: {error.strerror or error}") from None
