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
from grader.scores import Scoring
from grader.slot import Slot
from grader.tasks import Limits, Program, Task, Test
from grader.verdicts import Cause, Verdict

KEPT_OUTPUT_BYTES = 4096
SELF_TEST_LIMITS = Limits(time_ms=10_000, memory_mib=256)


def grade(
    slot: Slot,
    task: Task,
    program: Program,
    on_result: Callable[[TestResult], None] | None = None,
    on_failure: Callable[[Test, TestResult, BinaryIO], None] | None = None,
) -> Grade:
    """The first failing test gives the verdict. It ends the grading, unless groups are scored.

    Where they are, a sample that fails gives the verdict only if no scored test does.
    `on_failure` is given the whole output of each test that sets the verdict, before `on_result`.
    Where each test earns credit, all are run.
    """
    if error := oversize(task, program):
        return Grade(Verdict.CE, 0, compile_error=error)
    results: list[TestResult] = []
    scoring = Scoring(task)
    # Groups often share their tests.
    known: dict[object, TestResult] = {}
    try:
        runnable = prepare(slot, task.as_run(program))
        if isinstance(runnable, CompileError):
            return Grade(Verdict.CE, 0, compile_error=runnable)
        for test in filter(scoring.admits, task.tests):
            if test.content not in known:
                with memory_file() as output:
                    known[test.content] = judge_into(slot, runnable, test, task.limits, output)
                    if on_failure and scoring.is_decided_by(test, known[test.content].verdict):
                        on_failure(test, known[test.content], output)
            results.append(result := dataclasses.replace(known[test.content], name=test.name))
            scoring.add(test, result)
            if on_result:
                on_result(result)
        score, group_scores = scoring.scores(slot)
    except (SandboxError, tools.ToolError, OSError) as error:
        return Grade(Verdict.JE, 0, tuple(results), judge_error=str(error))
    if not results:
        return Grade(Verdict.JE, 0, judge_error="the problem has no tests")
    return Grade(scoring.verdict, score, tuple(results), group_scores=group_scores)


def oversize(task: Task, program: Program) -> CompileError | None:
    max_kib = task.source_limit_kib
    if max_kib and len(program.source.encode()) > max_kib << 10:
        return CompileError(f"The source is larger than this problem's limit of {max_kib} KiB.")
    return None


def judge_test(slot: Slot, runnable: Runnable, test: Test, limits: Limits) -> TestResult:
    with memory_file() as output:
        return judge_into(slot, runnable, test, limits, output)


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
