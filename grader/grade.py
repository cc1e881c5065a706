"""Grades a program on a task's tests."""

import dataclasses
import io
from collections.abc import Callable
from typing import IO, BinaryIO

from grader import runner, tools
from grader.compiler import prepare
from grader.kinds import KINDS
from grader.languages.catalog import SELF_TEST_INPUT, SELF_TEST_OUTPUT
from grader.languages.runnable import Runnable
from grader.languages.toolchains import LanguageUnavailable, Toolchain
from grader.results import CompileError, Grade, Run, TestResult
from grader.sandbox.errors import SandboxError
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.steps import step
from grader.tally import Tally
from grader.tasks import Limits, Program, Task, Test
from grader.verdicts import Cause, Verdict

KEPT_OUTPUT_BYTES = 4096
SELF_TEST_LIMITS = Limits(time_ms=10_000, memory_mib=256)
JUDGE_FAULTS = (SandboxError, tools.ToolError, OSError)

OnFailure = Callable[[Test, TestResult, BinaryIO], None]


def grade(
    slot: Slot,
    task: Task,
    program: Program,
    on_result: Callable[[TestResult], None] | None = None,
    on_failure: OnFailure | None = None,
) -> Grade:
    """The first failing test gives the verdict. It ends the grading, unless groups are scored.

    Where they are, a sample that fails gives the verdict only if no scored test does.
    `on_failure` is given the whole output of each test that sets the verdict, before `on_result`.
    Where each test earns credit, all are run.
    """
    tally = Tally(task)
    try:
        runnable = prepare_for(slot, task, program)
        if isinstance(runnable, CompileError):
            return Grade(Verdict.CE, 0, compile_error=runnable)
        for test in tally.wanted():
            told = len(tally.settled)
            judge_for(tally, slot, runnable, test, task.limits, on_failure)
            if on_result:
                for result in tally.settled[told:]:
                    on_result(result)
        return tally.grade(slot)
    except JUDGE_FAULTS as error:
        return Grade(Verdict.JE, 0, tuple(tally.settled), judge_error=str(error))


def prepare_for(slot: Slot, task: Task, program: Program) -> Runnable | CompileError:
    return oversize(task, program) or prepare(slot, task.as_run(program))


def oversize(task: Task, program: Program) -> CompileError | None:
    max_kib = task.source_limit_kib
    if max_kib and len(program.source.encode()) > max_kib << 10:
        return CompileError(f"The source is larger than this problem's limit of {max_kib} KiB.")
    return None


def judge_for(
    tally: Tally,
    slot: Slot,
    runnable: Runnable,
    test: Test,
    limits: Limits,
    on_failure: OnFailure | None,
) -> TestResult:
    with memory_file() as output:
        result = judge_into(slot, runnable, test, limits, output)
        if on_failure and tally.may_decide(test, result):
            on_failure(test, result, output)
    tally.add(test, result)
    return result


@step
def judge_test(slot: Slot, runnable: Runnable, test: Test, limits: Limits) -> TestResult:
    with memory_file() as output:
        return judge_into(slot, runnable, test, limits, output)


@step
def judge_into(
    slot: Slot, runnable: Runnable, test: Test, limits: Limits, output: BinaryIO
) -> TestResult:
    """Judges one test, leaving the whole output in `output`.

    That must be a real file, open for reading and writing.
    """
    run, ruling = KINDS[test.kind_key].judge(slot, runnable, test, limits, output)
    if run.verdict is Verdict.AC and not ruling.is_accepted:
        run = rejected(run)
    return TestResult(
        test.name,
        run.verdict,
        run.ending,
        run.cpu_ms,
        run.memory_kib,
        start_of(output),
        run.stderr,
        ruling.message,
        ruling.award,
        run.conversation,
    )


def rejected(run: Run) -> Run:
    # Solutions often do all their work in a thread, to get a larger stack.
    if run.ending.dead_thread and run.ending.dead_thread.name == "MemoryError":
        ending = dataclasses.replace(run.ending, cause=Cause.ALLOCATION)
        return dataclasses.replace(run, verdict=Verdict.MLE, ending=ending)
    return dataclasses.replace(run, verdict=Verdict.WA)


def start_of(file: IO[bytes], max_bytes: int = KEPT_OUTPUT_BYTES) -> str:
    file.seek(0)
    start = file.read(max_bytes + 1)
    text = start[:max_bytes].decode(errors="replace")
    return f"{text}\n[the rest is left out]" if len(start) > max_bytes else text


def self_test(slot: Slot, language: str) -> Toolchain:
    """Raises SandboxError unless a small program in this language works here."""
    toolchain = slot.toolchain(language)
    name = toolchain.language.name
    runnable = prepare(slot, Program(language, toolchain.language.self_test))
    if isinstance(runnable, CompileError):
        reason = runnable.message.partition("\n")[0]
        raise LanguageUnavailable(f"{name} does not compile in the sandbox: {reason}")
    output = io.BytesIO()
    run = runner.run(slot, runnable, SELF_TEST_INPUT, SELF_TEST_LIMITS, output)
    if run.verdict is not Verdict.AC or output.getvalue() != SELF_TEST_OUTPUT:
        reason = run.stderr.strip().rpartition("\n")[2] or run.ending.describe() or "wrong output"
        raise LanguageUnavailable(f"{name} does not run in the sandbox: {reason}")
    return toolchain
