"""Runs a problem's own checker or interactor, by the protocol that it was written for."""

import dataclasses
import hashlib
import io
import os
import re
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from grader import running
from grader.checkers import as_number, chunks_of
from grader.compiling import prepare
from grader.errors import StatedError
from grader.results import Award, CompileError
from grader.runnable import Files, Runnable
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command, Outcome
from grader.slot import Slot
from grader.tasks import CustomChecker, Limits, Program, Protocol, Test
from grader.verdicts import Verdict

ACCEPT, REJECT = 42, 43
TESTLIB_POINTS = 7
# For each protocol, the exit status that accepts, and those that reject.
EXITS = {
    Protocol.ICPC: (ACCEPT, (REJECT,)),
    # Wrong, malformed, too long and too short.
    Protocol.TESTLIB: (0, (1, 2, 4, 8)),
    Protocol.PLAIN: (0, (1,)),
}
TOOL_LIMITS = Limits(time_ms=60_000, memory_mib=2048)
FEEDBACK_MIB = 16
MESSAGE_BYTES = 500
RESULT_NAME = "result"
FEEDBACK_NAMES = ("judgemessage.txt", "teammessage.txt", "score.txt", "score_multiplier.txt")
KEPT_TOOLS = 4
KEPT_RULINGS = 1000
SLOW_CHECK_MS = 200


class ToolError(StatedError):
    """A program that came with the problem failed. That is never the solution's fault."""


@dataclass(frozen=True)
class Ruling:
    is_accepted: bool
    # For the problem's authors: it may quote the test.
    message: str = ""
    award: Award = field(default_factory=Award)


@dataclass(frozen=True)
class Checking:
    """A checker, made ready for one test."""

    checker: CustomChecker
    runnable: Runnable
    files: Files

    def command(self, sandbox: Sandbox) -> Command:
        scratch, checker = sandbox.folder.scratch, self.checker
        if checker.protocol is Protocol.ICPC:
            files = ["input", "answer", f"{scratch}/"]
        elif not checker.is_interactive:
            files = ["input", "output", "answer"]
        elif checker.protocol is Protocol.TESTLIB:
            files = ["input", f"{scratch}/{RESULT_NAME}", "answer"]
        else:
            files = ["input", "answer"]
        return self.runnable.with_arguments([*files, *checker.flags]).command

    def ruling(self, outcome: Outcome, feedback: dict[str, str]) -> Ruling:
        protocol, status = self.checker.protocol, outcome.exit_code
        accept, rejects = EXITS[protocol]
        said = feedback.get("judgemessage.txt") or feedback.get("teammessage.txt", "")
        message = said if protocol is Protocol.ICPC else one_line(outcome.stderr[:MESSAGE_BYTES])
        run = running.diagnose(outcome, TOOL_LIMITS, self.runnable.line_count)
        # Python ends with status 1 when it crashes, which is no opinion on the output.
        if not outcome.killed_for and not run.ending.exception:
            if status == accept:
                return Ruling(True, message, self.award_in(feedback))
            if status in rejects:
                return Ruling(False, message)
            if (protocol, status) == (Protocol.TESTLIB, TESTLIB_POINTS):
                return self.ruling_of_points(message)
        reason = run.ending.describe()
        if run.verdict is Verdict.AC or (status > 0 and not run.ending.exception):
            reason = f"It must exit with {accept} or {rejects[0]}, not {status}."
        said = f" It says: {message}" if message else ""
        raise ToolError(f"the checker failed. {reason}{said}")

    def award_in(self, feedback: dict[str, str]) -> Award:
        if self.checker.may_award and (text := feedback.get("score.txt")) is not None:
            return Award(points=as_score(text, "the checker's score.txt"))
        if self.checker.may_award and (text := feedback.get("score_multiplier.txt")) is not None:
            return Award(share=as_score(text, "the checker's score_multiplier.txt"))
        return Award()

    def ruling_of_points(self, message: str) -> Ruling:
        stated = re.search(r"\bpoints (\S+)", message)
        points = as_score(stated[1] if stated else "", "the checker's points")
        return Ruling(self.checker.may_award and points > 0, message, Award(points=points))


def as_score(text: str, name: str) -> float:
    score = as_number(text.encode())
    if score is None or score < 0:
        raise ToolError(f"{name} must be a number that is not negative, not {text[:40]!r}")
    return score


def prepare_tool(slot: Slot, program: Program, name: str) -> Runnable:
    runnable = prepare(slot, program)
    if isinstance(runnable, CompileError):
        place = f" (line {runnable.line})" if runnable.line else ""
        lines = runnable.message.splitlines()
        reason = next((line for line in lines if "error" in line.lower()), lines[0])
        raise ToolError(f"{name} does not compile{place}: {reason}")
    return runnable


def checking(slot: Slot, checker: CustomChecker, test: Test) -> Checking:
    # Prepared once for all the tests of a problem, not for each.
    if checker.program not in slot.prepared:
        if len(slot.prepared) >= KEPT_TOOLS:
            slot.prepared.clear()
        slot.prepared[checker.program] = prepare_tool(slot, checker.program, "the checker")
    runnable = slot.prepared[checker.program]
    # With a scratch folder it is another profile, so it never shares a sandbox with a solution.
    profile = dataclasses.replace(
        runnable.profile, scratch_mib=FEEDBACK_MIB, piped_input=checker.is_interactive
    )
    files = (*runnable.files, ("input", test.input), ("answer", test.answer))
    return Checking(checker, dataclasses.replace(runnable, profile=profile), files)


def check(slot: Slot, checker: CustomChecker, test: Test, output: BinaryIO) -> Ruling:
    """`output` must be a real file. A slow checker is not asked the same thing twice."""
    output.flush()
    digest = hashlib.sha256()
    for chunk in chunks_of(output):
        digest.update(chunk)
    files = [(path, path.stat().st_mtime_ns) for path in (test.input, test.answer)]
    key = (checker, *files, digest.digest())
    if isinstance(known := slot.rulings.get(key), Ruling):
        return known
    outcome, ruling = ask(slot, checker, test, output)
    if outcome.cpu_ms >= SLOW_CHECK_MS:
        if len(slot.rulings) >= KEPT_RULINGS:
            slot.rulings.clear()
        slot.rulings[key] = ruling
    return ruling


def ask(slot: Slot, checker: CustomChecker, test: Test, output: BinaryIO) -> tuple[Outcome, Ruling]:
    path = Path(f"/proc/self/fd/{output.fileno()}")
    ready = checking(slot, checker, test)
    is_on_stdin = checker.protocol is Protocol.ICPC

    def run(sandbox: Sandbox) -> tuple[Outcome, dict[str, str]]:
        limits, stdin = running.run_limits(TOOL_LIMITS), path if is_on_stdin else b""
        outcome = sandbox.run(ready.command(sandbox), limits, stdin, io.BytesIO())
        return outcome, feedback_in(sandbox)

    files = ready.files if is_on_stdin else (*ready.files, ("output", path))
    outcome, feedback = slot.use(ready.runnable.profile, files, run)
    return outcome, ready.ruling(outcome, feedback)


def feedback_in(sandbox: Sandbox) -> dict[str, str]:
    feedback = {}
    for name in FEEDBACK_NAMES:
        if file := written_by(sandbox, name):
            with file:
                feedback[name] = one_line(file.read(MESSAGE_BYTES).decode(errors="replace"))
    return feedback


def copy_result(sandbox: Sandbox, target: BinaryIO) -> None:
    target.seek(0)
    target.truncate()
    if file := written_by(sandbox, RESULT_NAME):
        with file:
            target.writelines(chunks_of(file))


def written_by(sandbox: Sandbox, name: str) -> BinaryIO | None:
    """Only a regular file: a link could lead anywhere, and a pipe would never end."""
    path = sandbox.folder.scratch / name
    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    except OSError:
        return None
    if stat.S_ISREG(os.fstat(descriptor).st_mode):
        return open(descriptor, "rb")
    os.close(descriptor)
    return None


def one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())
