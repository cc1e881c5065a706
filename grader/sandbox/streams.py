"""A run's input and output, which cross into the sandbox as descriptors only."""

import fcntl
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from grader.sandbox.inside import kernel

CHUNK_BYTES = 1 << 16
LARGE_PIPE_BYTES = 1 << 20
KEPT_END_BYTES = 8 << 10

# Pythons built for older systems, such as conda's, lack these names and os.memfd_create.
MFD_CLOEXEC_AND_ALLOW_SEALING = 0b11
F_SETPIPE_SZ, F_ADD_SEALS = 1031, 1033
SEAL_EVERYTHING = 0b1111


def new_memfd() -> int:
    return kernel.call("memfd_create", b"cairn", MFD_CLOEXEC_AND_ALLOW_SEALING)


def memory_file() -> BinaryIO:
    """A file with no name, which a full disk cannot affect."""
    return open(new_memfd(), "w+b", buffering=0)


def emptied(stream: BinaryIO) -> BinaryIO:
    stream.seek(0)
    stream.truncate()
    return stream


def sealed_input(content: Path | bytes) -> int:
    """Copies the content into a sealed file in memory, and returns a read-only descriptor.

    Through a copy, a program can reach neither the test's file nor its path.
    """
    copy = new_memfd()
    try:
        if isinstance(content, bytes):
            with open(copy, "wb", closefd=False) as file:
                file.write(content)
        else:
            with content.open("rb", buffering=0) as original:
                while os.sendfile(copy, original.fileno(), None, 1 << 30):
                    pass
        fcntl.fcntl(copy, F_ADD_SEALS, SEAL_EVERYTHING)
        return os.open(f"/proc/self/fd/{copy}", os.O_RDONLY)
    finally:
        os.close(copy)


class Capture:
    """The judge's end of a pipe. Keeps the start and end of what passes, and counts the rest."""

    def __init__(self) -> None:
        self.reader, self.writer = os.pipe()
        os.set_blocking(self.reader, False)
        # /dev/stdout opens the pipe afresh. Any user may do that to write, and none to read:
        # a compiler told to include it would wait for ever.
        os.fchmod(self.writer, 0o222)
        self.size = 0
        self.head = self.tail = b""
        self.is_open = True

    @property
    def has_overflowed(self) -> bool:
        return False

    def drain(self) -> int:
        """Takes what is waiting, without blocking, and returns how much that was."""
        before = self.size
        while self.is_open and self.size - before < LARGE_PIPE_BYTES:
            try:
                chunk = os.read(self.reader, CHUNK_BYTES)
            except BlockingIOError:
                break
            self.is_open = bool(chunk) and self.keep(chunk)
            self.size += len(chunk)
        if before < CHUNK_BYTES // 16 <= self.size:
            with suppress(OSError):  # The user's allowance of pipe buffers may be used up.
                fcntl.fcntl(self.reader, F_SETPIPE_SZ, LARGE_PIPE_BYTES)
        return self.size - before

    def keep(self, chunk: bytes) -> bool:
        room = KEPT_END_BYTES - len(self.head)
        self.head += chunk[:room]
        self.tail = (self.tail + chunk[room:])[-KEPT_END_BYTES:]
        return True

    def text(self) -> str:
        left_out = self.size - len(self.head) - len(self.tail)
        gap = f"\n[{left_out} bytes left out]\n".encode() if left_out else b""
        return (self.head + gap + self.tail).decode(errors="replace")

    def close_writer(self) -> None:
        if self.writer >= 0:
            os.close(self.writer)
            self.writer = -1

    def close(self) -> None:
        self.close_writer()
        if self.reader >= 0:
            os.close(self.reader)
            self.reader = -1


class OutputCapture(Capture):
    """Copies everything into a file, until there is more than the limit."""

    def __init__(self, sink: BinaryIO, limit_bytes: int) -> None:
        super().__init__()
        self.sink = sink
        self.limit_bytes = limit_bytes

    @property
    def has_overflowed(self) -> bool:
        return self.size > self.limit_bytes

    def keep(self, chunk: bytes) -> bool:
        room = self.limit_bytes - self.size
        pending = memoryview(chunk)[:room]
        while pending:
            pending = pending[self.sink.write(pending) :]
        return len(chunk) <= room
