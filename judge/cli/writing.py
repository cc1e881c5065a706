import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from judge.cli.failure import CommandFailed


@contextmanager
def whole_file(name: str) -> Iterator[BinaryIO]:
    """It is written whole or not at all, so that a failure cannot spoil an earlier one."""
    if (target := Path(name)).is_dir():
        raise CommandFailed(f"{target} is a folder; name the zip to write")
    try:
        with tempfile.TemporaryDirectory(prefix=".cairn-", dir=target.parent) as folder:
            with open(partial := Path(folder, "partial"), "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(partial, target)
    except OSError as error:
        raise CommandFailed(f"cannot write {target}: {error.strerror or error}") from None
