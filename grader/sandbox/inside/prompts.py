"""Keeps the prompts of input() out of the output, or shows typed lines beside them."""

from __future__ import annotations

import builtins
import io
import sys

usual_input = builtins.input


class Quiet:
    # A bound method, since a function would bind to any class that a solution put it in.
    def input(self, prompt: object = "", /) -> str:
        try:
            return usual_input()
        except BaseException as error:
            # The built-in has no frame in a traceback, and a bare `raise` adds none.
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            raise


quiet_input = Quiet().input


def ignore() -> None:
    builtins.input = quiet_input


class Keyboard(io.RawIOBase):
    """Standard input as a terminal gives it: a line at a time, each shown as it is taken."""

    name, mode = "<stdin>", "rb"

    def __init__(self) -> None:
        self.stdin, self.screen = sys.stdin, sys.stdout

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        line = self.stdin.buffer.readline(len(buffer))
        if not self.screen.closed:
            self.screen.flush()
            self.screen.buffer.write(line)
            self.screen.flush()
        buffer[: len(line)] = line
        return len(line)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self.stdin.seekable()

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.stdin.buffer.seek(offset, whence)

    def fileno(self) -> int:
        return 0


def echo() -> None:
    usual = sys.stdin
    stdin = io.TextIOWrapper(io.BufferedReader(Keyboard()), usual.encoding, usual.errors, "\n")
    vars(sys).update(stdin=stdin, __stdin__=stdin)
