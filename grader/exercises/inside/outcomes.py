"""Writes down what became of each test of a file, for the judge."""

from __future__ import annotations

import builtins
import inspect
import io
import json
import linecache
import os
import re
import sys
import textwrap
import traceback
from typing import Any

from . import protocol
from .peer import ORIGIN
from .stand_in import Client

MAX_MESSAGE_CHARACTERS = 4000
MAX_SOURCE_CHARACTERS = 8000
MAX_FRAMES = 2000


class Printed(io.StringIO):
    def reconfigure(self, **options: object) -> None:
        pass


class Outcomes:
    def __init__(self, client: Client, file: str, wanted: list[str] | None, goes_on: bool) -> None:
        self.client, self.file = client, file
        # The ids of the tests to run, in order. With None, all are run and described.
        self.wanted = wanted
        self.stops_at_a_failure = wanted is not None and not goes_on
        self.results = os.fdopen(os.dup(2), "w", encoding="utf-8")
        self.reported: set[str] = set()
        # A failure outside any test, such as on importing. It counts against those that do not run.
        self.general: dict[str, Any] | None = None
        sys.stdin = io.StringIO()
        sys.stdout = sys.stderr = self.printed = Printed()
        self.begin()

    def begin(self) -> None:
        self.outcome: dict[str, Any] = {"status": protocol.PASSED}
        self.printed.seek(0)
        self.printed.truncate()

    def skip(self) -> None:
        if self.outcome["status"] == protocol.PASSED:
            self.outcome = {"status": protocol.SKIPPED}

    def fail(self, error: BaseException | str) -> None:
        """Only a test's first failure is kept."""
        if self.outcome["status"] != protocol.FAILED:
            found = {"message": cut(error)} if isinstance(error, str) else described(error)
            self.outcome = {"status": protocol.FAILED} | found

    def fail_generally(self, error: BaseException | str) -> None:
        self.fail(error)
        self.general = self.general or self.outcome | {"printed": cut(self.printed.getvalue())}
        self.begin()

    def end(self, test_id: str, function: object = None, source: str = "") -> None:
        outcome = self.outcome | {"printed": cut(self.printed.getvalue())}
        if self.wanted is None:
            outcome |= {"source": (source + source_of(function))[:MAX_SOURCE_CHARACTERS]}
            outcome |= {"title": (getattr(function, "__doc__", "") or "").strip()[:200]}
        self.write(test_id, outcome)
        self.begin()

    def write(self, test_id: str, outcome: dict[str, Any]) -> None:
        # Even if the test swallowed the exception, as one that expects any exception does.
        if self.client.is_broken:
            outcome = outcome | {"status": protocol.BROKEN}
        outcome = outcome | {"id": test_id, "link_ms": self.client.link_s * 1000}
        self.reported.add(test_id)
        self.results.write(f"\n{protocol.RESULT_MARK}{json.dumps(outcome)}\n")
        self.results.flush()
        if self.client.is_broken or (
            self.stops_at_a_failure and outcome["status"] != protocol.PASSED
        ):
            os._exit(0)

    def finish(self) -> None:
        missing = {"status": protocol.FAILED, "message": f"{self.file} has no such test."}
        if self.wanted is None and self.general:
            self.write(self.file, self.general | {"is_general": True})
        for test_id in self.wanted or ():
            if test_id not in self.reported:
                self.write(test_id, self.general or missing)


def described(error: BaseException) -> dict[str, Any]:
    try:
        text = str(error).strip()
    except BaseException:
        text = ""
    kind = type(error)
    if text and not (isinstance(error, AssertionError) and ORIGIN not in vars(error)):
        text = f"{kind.__name__}: {text}"
    found: dict[str, Any] = {"message": cut(text or kind.__name__), "line": line_in_test(error)}
    if frames := frames_in(vars(error).get(ORIGIN)):
        builtin = next(each for each in kind.__mro__ if vars(builtins).get(each.__name__) is each)
        found |= {"exception": builtin.__name__, "frames": frames}
    return found


def frames_in(origin: object) -> list[tuple[int, str]]:
    """The solution's account of where an exception came from, as far as it has the right form."""
    frames = []
    for each in origin[-MAX_FRAMES:] if type(origin) is list else ():
        if type(each) is list and [*map(type, each)] == [int, str]:
            frames.append((each[0], " ".join(each[1][:100].split())))
    return frames


def line_in_test(error: BaseException) -> str:
    """The statement of the problem's own files at which the test failed."""
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if os.path.abspath(frame.f_code.co_filename).startswith(os.getcwd() + "/")
    ]
    return linecache.getline(*places[-1]).strip()[:300] if places else ""


def source_of(function: Any) -> str:
    """Without its decorators, which may list the arguments of tests that are hidden."""
    try:
        text = textwrap.dedent(inspect.getsource(function))
    except (OSError, TypeError):
        return ""
    start = re.search(r"^[ \t]*(async )?def ", text, re.MULTILINE)
    return text[start.start() :] if start else ""


def cut(text: str) -> str:
    if len(text) <= MAX_MESSAGE_CHARACTERS:
        return text
    return f"{text[:MAX_MESSAGE_CHARACTERS]}\n[the rest is left out]"
