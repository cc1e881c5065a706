"""Runs the solution and writes a record of each step: where it is, and what has changed."""

from __future__ import annotations

import atexit
import builtins
import io
import json
import os
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from types import FrameType, ModuleType
from typing import Any

from . import instrumenter, launcher, protocol, values
from .input_position import Progress

ARGUMENT_CHARACTERS = 20
Variables = dict[str, tuple[str, list[object]]]


class Call:
    def __init__(self, number: int) -> None:
        self.number = number
        self.variables: Variables = {}
        # The line of its latest step, or 0 before the first.
        self.line = 0


class Recorder:
    def __init__(self) -> None:
        self.records = os.fdopen(os.dup(1), "wb")
        self.stdout = sys.stdout
        self.input = Progress()
        self.lock = threading.RLock()
        self.is_busy = False
        self.step_count = 0
        self.numbers = count(protocol.TOP_LEVEL)
        # By the frame's id, since holding the frame would keep its variables alive.
        self.calls: dict[int, Call] = {}
        self.top_frame: FrameType | None = None
        self.imported: dict[str, object] = {}
        self.error: BaseException | None = None

    def enter(self) -> None:
        frame = sys._getframe(1)
        self.top_frame = self.top_frame or frame
        self.calls[id(frame)] = Call(next(self.numbers))

    def step(self, kind: str, line: int, loops: tuple[int, ...]) -> None:
        self.record(sys._getframe(1), kind, line, loops)

    def leave(self, result: object = None) -> object:
        frame = sys._getframe(1)
        line = self.calls[id(frame)].line or frame.f_lineno
        self.record(frame, protocol.RETURN, line, (), result)
        return result

    def hide_names_of(self, module: str) -> None:
        self.imported.update(getattr(sys.modules.get(module), "__dict__", {}))

    def finish(self) -> None:
        frame, line = self.top_frame, 0
        traceback = self.error.__traceback__ if self.error else None
        while traceback:
            place, following = traceback.tb_frame, traceback.tb_next
            if place.f_code.co_filename == protocol.SOURCE_PATH:
                # The last calls before the recursion limit have no steps, and so are not shown.
                is_refused = following and following.tb_frame.f_code is Recorder.enter.__code__
                if is_refused or (self.is_call(place) and not self.calls[id(place)].line):
                    break
                line = traceback.tb_lineno
                # A comprehension or a lambda is part of its function's step.
                frame = place if self.is_call(place) else frame
            traceback = following
        if frame:
            self.record(frame, protocol.CRASH if self.error else protocol.END, line, (), self.error)
        self.is_busy = True

    def is_call(self, frame: FrameType) -> bool:
        return instrumenter.RECORDER in frame.f_code.co_names and id(frame) in self.calls

    def nearest_call(self, frame: FrameType | None) -> FrameType | None:
        while frame and not self.is_call(frame):
            frame = frame.f_back
        return frame

    def record(
        self, frame: FrameType, kind: str, line: int, loops: tuple[int, ...], detail: object = None
    ) -> None:
        with self.lock:
            # A destructor or a signal handler of the program's can run in the middle of this.
            if self.is_busy:
                return
            self.is_busy = True
            try:
                self.write_step(frame, kind, line, loops, detail)
            except RecursionError:
                pass  # The program has the right to the last few frames, so the step is skipped.
            finally:
                self.is_busy = False

    def write_step(
        self, frame: FrameType, kind: str, line: int, loops: tuple[int, ...], detail: object
    ) -> None:
        call, top = self.calls[id(frame)], self.calls[id(self.top_frame)]
        caller = None if call is top else self.nearest_call(frame.f_back)
        shared = self.variables_in(frame.f_globals)
        own = shared if call is top else self.variables_in(frame.f_locals)
        record = {
            "kind": kind,
            "line": line,
            "loops": loops,
            "call": call.number,
            "caller": self.calls[id(caller)].number if caller else protocol.NO_CALL,
            "title": "" if call.line or call is top else title_of(frame, own),
            "own": [] if call is top else changes(call.variables, own),
            "shared": changes(top.variables, shared),
            "read_bytes": self.input.read_bytes(),
            "note": note_on(kind, detail),
        }
        encoded = json.dumps(record).encode()
        for stream in (self.stdout, sys.stdout):
            if type(stream) is io.TextIOWrapper:
                with suppress(OSError, ValueError):
                    stream.flush()
        self.records.write(protocol.RECORD_MARK + encoded + b"\n")
        self.records.flush()
        call.variables, top.variables, call.line = own, shared, line
        self.step_count += 1
        # One more than is kept, which shows the reader that there were more.
        if self.step_count > protocol.MAX_STEPS:
            os._exit(0)

    def variables_in(self, namespace: Mapping[str, Any]) -> Variables:
        found: Variables = {}
        for name, value in list(namespace.items()):
            if len(found) < protocol.MAX_VARIABLES and self.is_variable(name, value):
                found[values.clipped(name, protocol.MAX_NAME_CHARACTERS)] = examined(value)
        return found

    def is_variable(self, name: object, value: object) -> bool:
        if type(name) is not str or (name.startswith("__") and name.endswith("__")):
            return False
        if self.imported.get(name, self) is value or callable(value):
            return False
        kind = type(value)
        return not issubclass(kind, (ModuleType, io.IOBase)) and kind.__module__ != "__future__"


def examined(value: object) -> tuple[str, list[object]]:
    try:
        return values.shown(value), values.contents(value)
    except RecursionError:
        raise
    except Exception:
        # As when another thread resizes it meanwhile.
        return "<cannot be shown>", []


def changes(before: Variables, after: Variables) -> list[tuple[str, str | None]]:
    changed = [(name, state[0]) for name, state in after.items() if before.get(name) != state]
    return [*changed, *((name, None) for name in before if name not in after)]


def title_of(frame: FrameType, variables: Variables) -> str:
    code = frame.f_code
    texts = (variables.get(name, ("…",))[0] for name in code.co_varnames[: code.co_argcount])
    arguments = ", ".join(text if len(text) <= ARGUMENT_CHARACTERS else "…" for text in texts)
    return values.clipped(f"{code.co_name}({arguments})", protocol.MAX_NAME_CHARACTERS)


def note_on(kind: str, detail: object) -> str:
    if kind == protocol.CRASH:
        message = ""
        # Python itself would call the exception's __str__ at this point.
        with suppress(Exception):
            message = str(detail)
        text = f"{type(detail).__name__}: {message}" if message else type(detail).__name__
        return values.clipped(text, protocol.MAX_VALUE_CHARACTERS)
    return "" if detail is None else examined(detail)[0]


def main() -> None:
    code = instrumenter.instrumented(launcher.read_source())
    recorder = Recorder()
    recorder.input.install()
    vars(builtins)[instrumenter.RECORDER] = recorder

    def note_dead_thread(details: threading.ExceptHookArgs) -> None:
        if details.exc_type is not SystemExit:
            recorder.error = recorder.error or details.exc_value

    threading.excepthook = note_dead_thread
    # This runs once the program's threads and its own exit handlers are done.
    atexit.register(recorder.finish)
    try:
        launcher.run_as_main(code)
    except SystemExit:
        raise
    except BaseException as error:
        recorder.error = recorder.error or error
        raise
