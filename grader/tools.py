"""Runs a problem's own checker or interactor, by the protocol of ICPC output validators."""

import dataclasses
import io
import os
from dataclasses import dataclass
from pathlib import Path

from grader import running
from grader.compiling import Runnable, prepare
from grader.results import CompileError
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command, Outcome
from grader.slot import Files, Slot
from grader.tasks import CustomChecker, Limits, Program, Test
from grader.verdicts import Verdict

ACCEPT, REJECT = 42, 43
TOOL_LIMITS = Limits(time_ms=60_000, memory_mib=2048)
FEEDBACK_MIB = 16
MESSAGE_BYTES = 500


class ToolError(Exception):
    """A program that came with the problem failed. That is never the solution's fault."""


@dataclass(frozen=True)
class Ruling:
    is_accepted: bool
    # For the problem's authors: it may quote the test.
    message: str = ""


@dataclass(frozen=True)
class Checking:
    """A checker, made ready for one test."""

    runnable: Runnable
    files: Files
    flags: tuple[str, ...]

    def command(self, sandbox: Sandbox) -> Command:
        own = self.runnable.command
        protocol_arguments = ("input", "answer", f"{sandbox.folder.scratch}/")
        return dataclasses.replace(own, arguments=own.arguments + protocol_arguments + self.flags)

    def ruling(self, outcome: Outcome, message: str) -> Ruling:
        if outcome.exit_code in (ACCEPT, REJECT) and not outcome.killed_for:
            return Ruling(outcome.exit_code == ACCEPT, message)
        run = running.diagnose(outcome, TOOL_LIMITS, self.runnable.line_count)
        reason = run.ending.describe()
        if run.verdict is Verdict.AC or (outcome.exit_code > 0 and not run.ending.exception):
            reason = f"It must exit with {ACCEPT} or {REJECT}, not {outcome.exit_code}."
        raise ToolError(f"the checker failed. {reason}")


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
    if slot.last_checker is None or slot.last_checker[0] != checker.program:
        slot.last_checker = (checker.program, prepare_tool(slot, checker.program, "the checker"))
    runnable = slot.last_checker[1]
    assert isinstance(runnable, Runnable)
    # With a scratch folder it is another profile, so it never shares a sandbox with a solution.
    profile = dataclasses.replace(
        runnable.profile, scratch_mib=FEEDBACK_MIB, piped_input=checker.is_interactive
    )
    files = (*runnable.files, ("input", test.input), ("answer", test.answer))
    return Checking(dataclasses.replace(runnable, profile=profile), files, checker.flags)


def check(slot: Slot, checker: CustomChecker, test: Test, output: Path) -> Ruling:
    ready = checking(slot, checker, test)

    def run(sandbox: Sandbox) -> tuple[Outcome, str]:
        limits = running.run_limits(TOOL_LIMITS)
        return sandbox.run(ready.command(sandbox), limits, output, io.BytesIO()), message_in(
            sandbox
        )

    return ready.ruling(*slot.use(ready.runnable.profile, ready.files, run))


def message_in(sandbox: Sandbox) -> str:
    try:
        descriptor = os.open(
            sandbox.folder.scratch / "judgemessage.txt", os.O_RDONLY | os.O_NOFOLLOW
        )
        with open(descriptor, "rb") as file:
            return " ".join(
                file.read(MESSAGE_BYTES).decode(errors="replace").replace("\0", "").split()
            )
    except OSError:
        return ""
