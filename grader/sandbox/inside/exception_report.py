"""Tells the judge which exception ended the program or one of its threads, and on which line.

A program can write to the same descriptor, so the judge takes reports as hints only.
"""

from __future__ import annotations

import atexit
import os
import sys

from . import protocol


def install() -> None:
    atexit.register(report_uncaught)
    # A tracer that the program left on must not see our handlers.
    atexit.register(sys.settrace, None)
    atexit.register(sys.setprofile, None)


def report_uncaught() -> None:
    # Unlike a replaced sys.excepthook, this works whatever hook the program installs.
    error = getattr(sys, "last_value", None)
    if isinstance(error, BaseException):
        report("main", error)


def watch_threads(threading: object) -> None:
    namespace = vars(threading)
    original = namespace["excepthook"]

    def excepthook(details: tuple[type, BaseException | None, object, object]) -> None:
        if details[1] is not None and details[0] is not SystemExit:
            report("thread", details[1])
        original(details)

    namespace["excepthook"] = namespace["__excepthook__"] = excepthook


def report(place: str, error: BaseException) -> None:
    line = 0
    step = error.__traceback__
    while step is not None:
        if os.path.basename(step.tb_frame.f_code.co_filename) == protocol.SOURCE_NAME:
            line = step.tb_lineno or 0
        step = step.tb_next
    name = next(kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins")
    try:  # noqa: SIM105 (contextlib would make every fork dearer)
        os.write(protocol.REPORT_FD, f"{place} {name} {line}\n".encode())
    except OSError:
        pass
