"""Follows how much of its input the program has taken, as against what buffers have fetched."""

from __future__ import annotations

import builtins
import io
import os
import sys
import weakref
from contextlib import suppress
from typing import Any

INPUT_PATHS = ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0")
# The rest of a text stream's position is the state of its decoder.
OFFSET_MASK = (1 << 64) - 1


class Progress:
    def __init__(self) -> None:
        # A copy that shares its offset with descriptor 0, which the program may close.
        self.descriptor = os.dup(0)
        # For each open stream, whether it reads at that offset. Weak, as dropping one closes it.
        self.streams: weakref.WeakKeyDictionary[Any, bool] = weakref.WeakKeyDictionary()
        self.lost_bytes = self.furthest = 0

    def read_bytes(self) -> int:
        fetched = os.lseek(self.descriptor, 0, os.SEEK_CUR)
        taken = fetched - self.lost_bytes
        for stream, is_shared in list(self.streams.items()):
            with suppress(OSError, ValueError):
                position = stream.tell() & OFFSET_MASK
                if is_shared:
                    taken -= fetched - position
                else:
                    self.furthest = max(self.furthest, position)
        self.furthest = max(self.furthest, taken)
        return self.furthest

    def note_closing(self, stream: Any, is_shared: bool) -> None:
        with suppress(OSError, ValueError):
            position = stream.tell() & OFFSET_MASK
            self.furthest = max(self.furthest, position)
            if is_shared:
                self.lost_bytes += os.lseek(self.descriptor, 0, os.SEEK_CUR) - position

    def followed(self, stream: Any, is_shared: bool, newline: str | None) -> Any:
        progress = self

        class BufferedReader(io.BufferedReader):
            def close(self) -> None:
                progress.note_closing(self, is_shared)
                super().close()

        class TextIOWrapper(io.TextIOWrapper):
            def __next__(self) -> str:  # type: ignore[override]
                # The inherited __next__ disables tell().
                if line := self.readline():
                    return line
                raise StopIteration

            def close(self) -> None:
                progress.note_closing(self, is_shared)
                super().close()

        if isinstance(stream, io.TextIOWrapper):
            encoding, errors = stream.encoding, stream.errors
            stream = TextIOWrapper(stream.detach(), encoding, errors, newline)
            stream.mode = "r"
        elif isinstance(stream, io.BufferedReader):
            stream = BufferedReader(stream.detach())
        self.streams[stream] = is_shared
        return stream

    def install(self) -> None:
        usual_open = builtins.open

        def following_open(file: Any, *arguments: Any, **options: Any) -> Any:
            stream = usual_open(file, *arguments, **options)
            if type(file) in (int, str) and file in (0, *INPUT_PATHS) and stream.readable():
                newline = arguments[4] if len(arguments) > 4 else options.get("newline")
                return self.followed(stream, file == 0, newline)
            return stream

        stdin = self.followed(sys.stdin, is_shared=True, newline="\n")
        vars(sys).update(stdin=stdin, __stdin__=stdin)
        vars(builtins)["open"] = vars(io)["open"] = following_open
