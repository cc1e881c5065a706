"""A file that appears whole or not at all, even if its writer is killed."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


class WholeFile:
    """A file being written. It is nameless until `keep_as`, so a killed writer leaves nothing."""

    def __init__(self, folder: Path) -> None:
        self.partial = folder / f".partial-{secrets.token_hex(8)}"
        try:
            descriptor = os.open(folder, os.O_TMPFILE | os.O_WRONLY, 0o600)
        except (OSError, AttributeError):  # As on NFS, or beyond Linux.
            descriptor = os.open(self.partial, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
        self.file: BinaryIO = open(descriptor, "wb")  # noqa: SIM115

    def keep_as(self, path: Path) -> None:
        self.file.flush()
        os.fsync(self.file.fileno())
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            if not self.partial.exists():
                # A link cannot replace a file, so link under a temporary name first. Without a
                # dir_fd, Python would not follow the link in /proc.
                os.link(f"/proc/self/fd/{self.file.fileno()}", self.partial.name, dst_dir_fd=folder)
            os.replace(self.partial, path)
            with suppress(OSError):  # Not every file system can sync a folder.
                os.fsync(folder)
        finally:
            os.close(folder)

    def close(self) -> None:
        self.partial.unlink(missing_ok=True)
        self.file.close()


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    new = WholeFile(path.parent)
    try:
        yield new.file
        new.keep_as(path)
    finally:
        new.close()
