"""Compiled programs, kept by the hash of all that went into them."""

import hashlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

MAX_CACHE_BYTES = 512 << 20
DIGEST_BYTES = 32


class ProgramCache:
    """A folder of compiled programs. If it is missing, full or damaged, they are compiled again."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def get(self, key: str) -> bytes | None:
        if self.folder is None:
            return None
        try:
            stored = (self.folder / key).read_bytes()
            os.utime(self.folder / key)
        except OSError:
            return None
        digest, program = stored[:DIGEST_BYTES], stored[DIGEST_BYTES:]
        return program if hashlib.sha256(program).digest() == digest else None

    def put(self, key: str, program: bytes) -> None:
        if self.folder is None:
            return
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as file:
                file.write(hashlib.sha256(program).digest() + program)
            os.replace(file.name, self.folder / key)
            drop_least_used(self.folder)


def drop_least_used(folder: Path) -> None:
    kept_bytes = 0
    for entry in sorted(os.scandir(folder), key=lambda entry: -entry.stat().st_mtime):
        kept_bytes += entry.stat().st_size
        if kept_bytes > MAX_CACHE_BYTES:
            os.unlink(entry)
