"""Runs a spec in the sandbox and takes in its records, which its author could have forged."""

import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from grader import runner
from grader.languages.coding_line import python_file
from grader.languages.runnable import Runnable
from grader.sandbox.profile import Profile
from grader.sandbox.runs import Command
from grader.slot import Slot
from grader.tasks import Limits
from grader.verdicts import Verdict
from problems.definition import ProblemError
from problems.inputspec import inside
from problems.inputspec.inside import protocol

SCRIPT = "from _inputspec import main, {module}\nmain.main({action})\n"
# Importing these would take most of the time that it takes to validate an input.
WARM_SPEC = Profile(preload=("dataclasses", "hashlib", "json", "random", "traceback", "typing"))
MAX_RECORD_BYTES = 1 << 20
MAX_MESSAGE_CHARACTERS = 300
Record = dict[str, Any]


class SpecError(ProblemError):
    """The spec itself is at fault, and not an input."""


def garbled() -> SpecError:
    return SpecError("the input spec ended the run or disturbed its results")


@functools.cache
def runtime_files() -> tuple[tuple[str, bytes], ...]:
    modules = sorted(Path(inside.__file__).parent.glob("*.py"))
    return tuple((f"_inputspec/{module.name}", module.read_bytes()) for module in modules)


def program_files(source: str, action: str) -> tuple[tuple[str, bytes], ...]:
    """The files that a sandbox needs to do `action` with this spec, by running solution.py."""
    script = SCRIPT.format(module=action.partition(".")[0], action=action).encode()
    return (*runtime_files(), ("solution.py", script), (protocol.SPEC_NAME, python_file(source)))


def run_spec(
    slot: Slot,
    source: str,
    arguments: tuple[str, ...],
    stdin: Path | bytes,
    limits: Limits,
    output: BinaryIO,
) -> None:
    """Runs the action `arguments[0]` on a spec, and leaves `output` ready for `records`."""
    files = program_files(source, arguments[0])
    runnable = Runnable(WARM_SPEC, files, Command(arguments=arguments[1:]), line_count=0)
    run = runner.run(slot, runnable, stdin, limits, output)
    if run.verdict is not Verdict.AC:
        reason = {
            Verdict.TLE: f"is too slow: it ran for over {limits.time_ms / 1000:g} s",
            Verdict.MLE: f"needs over {limits.memory_mib} MiB of memory",
            Verdict.OLE: f"makes over {limits.output_mib} MiB in all",
        }.get(run.verdict, f"crashed. {run.ending.describe()}")
        raise SpecError(f"the input spec {reason}".strip())
    output.seek(0)


def records(output: BinaryIO, kind: str) -> Iterator[Record]:
    while True:
        try:
            record = json.loads(output.readline(MAX_RECORD_BYTES))
        except (ValueError, RecursionError):
            raise garbled() from None
        found = record.get("kind") if isinstance(record, dict) else None
        if found == protocol.DONE:
            return
        if found == protocol.FAULT:
            raise SpecError(one_line(record.get("message")))
        if found != kind:
            raise garbled()
        yield record


def one_line(text: object) -> str:
    if not isinstance(text, str):
        raise garbled()
    if len(text) > MAX_MESSAGE_CHARACTERS:
        text = f"{text[:MAX_MESSAGE_CHARACTERS]}…"
    return "".join(character if character.isprintable() else " " for character in text)
