"""The solution's side of a test file: it imports the solution, and does what the tests ask."""

from __future__ import annotations

import builtins
import io
import os
import sys
from typing import Any, NoReturn

from . import loader, protocol
from .operations import OPERATIONS
from .peer import Broken, Peer

MAX_PRINTED_CHARACTERS = 8 << 20
MAX_TRACEBACK_FRAMES = 2000


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def reconfigure(self, **options: object) -> None:
        pass


class Output(Stream):
    """Keeps what the solution prints until the next message, as a test may be capturing it."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.size = 0

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        if self.size < MAX_PRINTED_CHARACTERS:
            self.pieces.append(text)
            self.size += len(text)
        return len(text)

    def writable(self) -> bool:
        return True

    def take(self) -> str:
        text, self.pieces, self.size = "".join(self.pieces), [], 0
        return text


class Input(Stream):
    """Reads whatever the test has made its own standard input."""

    def __init__(self, peer: Peer) -> None:
        self.peer = peer

    def read(self, size: int | None = -1) -> Any:
        return self.peer.request("stdin", "read", size)

    def readline(self, size: int | None = -1) -> Any:
        return self.peer.request("stdin", "readline", size)

    def readable(self) -> bool:
        return True


class Server(Peer):
    def __init__(self, name: str, has_given: bool) -> None:
        super().__init__([])
        self.name, self.has_given = name, has_given
        self.streams = sys.stdout, sys.stderr = Output(), Output()
        self.originals = {"print": print, "open": open}
        self.patched: set[str] = set()
        sys.stdin = Input(self)
        builtins.input = lambda *prompt: self.request("input", *map(str, prompt))

    def perform(self, operation: str, arguments: list[Any]) -> object:
        if operation == "import":
            self.own_modules = list(arguments[0])
            return loader.load(self.name, self.has_given)
        return OPERATIONS[operation](*arguments)

    def asides(self) -> list[Any]:
        return [each.take() for each in self.streams]

    def take_asides(self, asides: list[Any]) -> None:
        """Follows the test's patches of built-ins, and its seed."""
        patches, random_state = dict(asides[0]), asides[1]
        for name in self.patched | patches.keys():
            setattr(builtins, name, patches.get(name, self.originals[name]))
        self.patched = set(patches)
        if random_state:
            __import__("random").setstate(random_state)

    def origin_of(self, error: BaseException) -> list[Any]:
        """The solution's own lines that the exception passed through, each with its function."""
        frames, step = [], error.__traceback__
        while step:
            if (code := step.tb_frame.f_code).co_filename == protocol.SOURCE_PATH:
                frames.append([step.tb_lineno, code.co_name])
            step = step.tb_next
        return frames[-MAX_TRACEBACK_FRAMES:]


def main(name: str, has_given: bool) -> NoReturn:
    try:
        Server(name, has_given).serve()
    except Broken as ending:
        if isinstance(ending.__cause__, MemoryError):
            sys.modules["_cairn.exception_report"].report("main", ending.__cause__)
            os._exit(1)
    os._exit(0)
