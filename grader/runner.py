"""Runs a program on one input, and names the real cause if it did not end well."""

import builtins
import math
import re
from pathlib import Path
from typing import BinaryIO

from grader import output_files
from grader.languages.runnable import Runnable
from grader.results import Ending, Raised, Run
from grader.sandbox.errors import HostTooBusy
from grader.sandbox.inside import protocol
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Outcome, RunLimits
from grader.sandbox.streams import emptied
from grader.slot import Slot
from grader.steps import step
from grader.tasks import Limits
from grader.verdicts import Cause, Verdict

# A run may go on this far past the limit, so that one which was only unlucky can be told apart.
OVERRUN_FACTOR = 1.2
WALL_FACTOR, WALL_EXTRA_MS = 2, 1000
# The output cap grows with the answer, allowing for generous spacing and longer numbers.
ANSWER_FACTOR = 3
REPORT_LINE = re.compile(r"^(main|thread) (\w{1,40}) (\d{1,9})$", re.MULTILINE | re.ASCII)
COMPLAINT = re.compile(
    r"Traceback \(most recent call last\):\n|Exception (?:ignored|in thread) |BrokenPipeError: "
)


@step
def run(
    slot: Slot,
    runnable: Runnable,
    stdin: Path | bytes,
    limits: Limits,
    stdout: BinaryIO,
    answer_bytes: int = 0,
    stderr: BinaryIO | None = None,
) -> Run:
    """Runs a program, a second time if the first try may have been unlucky, and says how it ended.

    Standard error comes back cut short in the result, unless it is given a file of its own.
    """
    limits = runnable.limits_for(limits)

    def attempt(sandbox: Sandbox) -> Outcome:
        for stream in filter(None, (stdout, stderr)):
            emptied(stream)
        own_limits = run_limits(limits, answer_bytes)
        outcome = sandbox.run(runnable.command, own_limits, stdin, stdout, stderr)
        slot.slept_s += max(0, outcome.wall_ms - outcome.delay_ms - outcome.cpu_ms) / 1000
        if folder := runnable.folder:
            work = sandbox.folder.work
            return output_files.collect(folder, work, outcome, stdout, own_limits.output_bytes)
        return outcome

    outcome = slot.use(runnable.profile, runnable.files_for(stdin), attempt)
    if deserves_second_try(outcome, limits):
        outcome = slot.use(runnable.profile, runnable.files_for(stdin), attempt)
    return diagnose(outcome, limits, runnable.line_count)


def run_limits(limits: Limits, answer_bytes: int = 0) -> RunLimits:
    return RunLimits(
        cpu_ms=math.ceil(limits.time_ms * OVERRUN_FACTOR),
        wall_ms=limits.time_ms * WALL_FACTOR + WALL_EXTRA_MS,
        memory_kib=limits.memory_mib << 10,
        output_bytes=max(limits.output_mib << 20, answer_bytes * ANSWER_FACTOR),
    )


def deserves_second_try(outcome: Outcome, limits: Limits) -> bool:
    if outcome.memory_kib > limits.memory_mib << 10:
        return False
    if outcome.killed_for:
        return outcome.killed_for == protocol.HELD
    return outcome.cpu_ms > limits.time_ms or outcome.was_killed_from_outside


def raise_if_kept_waiting(waiting: Outcome, other: Outcome) -> None:
    """Raises HostTooBusy if `waiting` ran out of wall time because the host held up `other`.

    The two runs talk to each other, so one stands still while the other is delayed.
    """
    own_ms = waiting.wall_ms - waiting.delay_ms
    if waiting.killed_for == protocol.OVER_WALL and other.delay_ms > own_ms / 2:
        raise HostTooBusy


def diagnose(outcome: Outcome, limits: Limits, line_count: int) -> Run:
    raised = read_report(outcome.report, line_count, outcome.runtime.exceptions)
    stderr = outcome.stderr
    if outcome.output_overflowed:
        # Its output was closed at the limit. What it raised then is our doing, not its mistake.
        raised, stderr = {}, before_broken_pipe(stderr)
    exception = raised.get("main") if outcome.exit_code != 0 else None
    verdict, cause = classify(outcome, limits, exception)
    thread = raised.get("thread")
    if verdict is Verdict.RTE and thread and thread.name == "MemoryError":
        verdict, cause = Verdict.MLE, Cause.ALLOCATION
    ending = Ending(cause, outcome.exit_code, exception, thread)
    return Run(verdict, ending, math.ceil(outcome.cpu_ms), outcome.memory_kib, stderr)


def before_broken_pipe(stderr: str) -> str:
    """What the program printed itself, without Python's complaints about the closed output."""
    complaint = COMPLAINT.search(stderr)
    return stderr[: complaint.start()] if complaint else stderr


def classify(outcome: Outcome, limits: Limits, exception: Raised | None) -> tuple[Verdict, Cause]:
    """The verdict and its cause. Limits come first, as passing one often causes a crash or hang."""
    if outcome.memory_kib > limits.memory_mib << 10:
        return Verdict.MLE, Cause.PEAK_MEMORY
    if outcome.output_overflowed:
        return Verdict.OLE, Cause.OUTPUT
    if outcome.killed_for == protocol.OVER_SCRATCH:
        return Verdict.OLE, Cause.FOLDER
    if outcome.killed_for == protocol.OVER_TASKS:
        return Verdict.RTE, Cause.THREADS
    if outcome.cpu_ms > limits.time_ms or outcome.killed_for == protocol.OVER_CPU:
        return Verdict.TLE, Cause.CPU_TIME
    if outcome.killed_for:
        return Verdict.TLE, Cause.WALL_TIME
    if exception and exception.name == "MemoryError":
        return Verdict.MLE, Cause.ALLOCATION
    if outcome.exit_code != 0 and outcome.runtime.says_out_of_memory(outcome.stderr):
        return Verdict.MLE, Cause.ALLOCATION
    if exception:
        return Verdict.RTE, Cause.EXCEPTION
    if outcome.exit_code != 0:
        return Verdict.RTE, Cause.SIGNAL if outcome.exit_code < 0 else Cause.EXIT_STATUS
    return Verdict.AC, Cause.NONE


def read_report(report: str, line_count: int, known: tuple[str, ...] = ()) -> dict[str, Raised]:
    """The exceptions that a run reported, under "main" or "thread".

    A program can forge its report, so only a real line number passes, and a name that is one of
    Python's built-ins or `known` in the program's language.
    """
    raised: dict[str, Raised] = {}
    for place, name, line in REPORT_LINE.findall(report):
        kind = getattr(builtins, name, None)
        if name in known or (isinstance(kind, type) and issubclass(kind, BaseException)):
            raised.setdefault(place, Raised(name, int(line) if int(line) <= line_count else 0))
    return raised
