"""Runs a problem's own checker or interactor, by the protocol that it was written for."""

import dataclasses
import hashlib
import io
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from grader import runner
from grader.checking import protocols
from grader.checking.comparisons import as_number, chunks_of
from grader.checking.protocols import Protocol
from grader.checking.written import first_wrong_part
from grader.compiler import prepare
from grader.errors import StatedError
from grader.languages.runnable import Files, Runnable
from grader.results import Award, CompileError
from grader.sandbox.folder import left_in
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command, Outcome
from grader.sandbox.streams import emptied
from grader.slot import Slot
from grader.tasks import CustomChecker, Program, Test
from grader.verdicts import Cause

FEEDBACK_MIB = 16
MESSAGE_BYTES = 500
STDOUT_BYTES = 16 << 10
RESULT_NAME = "result"
# A feedback file of Cairn's own: the share of its worth that a rejected test still earns.
CONSOLATION_NAME = "consolation.txt"
FEEDBACK_NAMES = (
    "judgemessage.txt",
    "teammessage.txt",
    "score.txt",
    "score_multiplier.txt",
    CONSOLATION_NAME,
)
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
    is_interactor: bool

    def command(self, sandbox: Sandbox) -> Command:
        scratch, checker = sandbox.folder.scratch, self.checker
        files = {
            "input": "input",
            "output": f"{scratch}/{RESULT_NAME}" if self.is_interactor else "output",
            "answer": "answer",
            "feedback": f"{scratch}/",
        }
        arguments = protocols.arguments_for(
            checker.protocol, self.is_interactor, checker.flags, files
        )
        return self.runnable.with_arguments(arguments).command

    def ruling(self, outcome: Outcome, feedback: dict[str, str], stdout: str = "") -> Ruling:
        protocol = self.checker.protocol
        message = feedback.get("judgemessage.txt") or feedback.get("teammessage.txt", "")
        if protocol is not Protocol.ICPC:
            message = one_line((outcome.stderr or stdout)[:MESSAGE_BYTES])
        ending = runner.diagnose(outcome, self.checker.limits, self.runnable.line_count).ending
        try:
            # Python ends with status 1 when it crashes, which is no opinion on the output.
            if outcome.killed_for or ending.cause not in (
                Cause.NONE,
                Cause.OUTPUT,
                Cause.EXIT_STATUS,
            ):
                raise protocols.BrokenProtocol(ending.describe() or "It printed too much.")
            opinion = protocols.opinion_of(protocol, outcome.exit_code, stdout, outcome.stderr)
        except protocols.BrokenProtocol as reason:
            said = f" It says: {message}" if message else ""
            raise ToolError(f"the checker failed. {reason}{said}") from None
        is_accepted = opinion.accepts(self.checker.may_award)
        if not self.checker.may_award:
            return Ruling(is_accepted, message)
        if protocol is Protocol.ICPC:
            return Ruling(is_accepted, message, award_in(feedback, is_accepted))
        award = Award(opinion.points, opinion.share) if is_accepted else Award()
        return Ruling(is_accepted, message, award)


def award_in(feedback: dict[str, str], is_accepted: bool) -> Award:
    def score(name: str) -> float:
        return as_score(feedback[name], f"the checker's {name}")

    if is_accepted and "score.txt" in feedback:
        return Award(points=score("score.txt"))
    if is_accepted and "score_multiplier.txt" in feedback:
        return Award(share=score("score_multiplier.txt"))
    if not is_accepted and CONSOLATION_NAME in feedback:
        return Award(share=score(CONSOLATION_NAME), is_consolation=True)
    return Award()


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


def checking(
    slot: Slot, checker: CustomChecker, test: Test, is_interactor: bool = False
) -> Checking:
    # Prepared once for all the tests of a problem, not for each.
    if checker.program not in slot.prepared:
        if len(slot.prepared) >= KEPT_TOOLS:
            slot.prepared.clear()
        slot.prepared[checker.program] = prepare_tool(slot, checker.program, "the checker")
    runnable = slot.prepared[checker.program]
    # With a scratch folder it is another profile, so it never shares a sandbox with a solution.
    profile = dataclasses.replace(
        runnable.profile,
        scratch_mib=max(FEEDBACK_MIB, checker.limits.output_mib),
        piped_input=is_interactor,
    )
    files = (*runnable.files, ("input", test.input), ("answer", test.answer))
    return Checking(checker, dataclasses.replace(runnable, profile=profile), files, is_interactor)


def check(slot: Slot, checker: CustomChecker, test: Test, output: BinaryIO) -> Ruling:
    """Asks a custom checker about `output`, which must be a real file.

    A slow checker's ruling is remembered, so it is not asked the same thing twice.
    """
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
    is_on_stdin, said = checker.protocol is Protocol.ICPC, io.BytesIO()

    def run(sandbox: Sandbox) -> tuple[Outcome, dict[str, str]]:
        limits, stdin = runner.run_limits(checker.limits), path if is_on_stdin else b""
        outcome = sandbox.run(ready.command(sandbox), limits, stdin, emptied(said))
        return outcome, feedback_in(sandbox)

    files = ready.files if is_on_stdin else (*ready.files, ("output", path))
    outcome, feedback = slot.use(ready.runnable.profile, files, run)
    stdout = said.getvalue()[:STDOUT_BYTES].decode(errors="replace")
    return outcome, ready.ruling(outcome, feedback, stdout)


def feedback_in(sandbox: Sandbox) -> dict[str, str]:
    feedback = {}
    for name in FEEDBACK_NAMES:
        if file := left_in(sandbox.folder.scratch, name):
            with file:
                feedback[name] = one_line(file.read(MESSAGE_BYTES).decode(errors="replace"))
    return feedback


def copy_result(sandbox: Sandbox, target: BinaryIO) -> None:
    emptied(target)
    if file := left_in(sandbox.folder.scratch, RESULT_NAME):
        with file:
            target.writelines(chunks_of(file))


def one_line(text: str) -> str:
    return " ".join(text.replace("\0", "").split())


def check_output(slot: Slot, test: Test, output: BinaryIO) -> Ruling:
    if isinstance(test.checker, CustomChecker):
        return check(slot, test.checker, test, output)
    with test.answer.open("rb", buffering=0) as answer:
        if test.must_write:
            return Ruling(not first_wrong_part(test.checker, output, answer, test.must_write))
        return Ruling(test.checker.accepts(output, answer))
