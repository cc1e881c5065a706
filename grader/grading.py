"""Grades a program on a task's tests."""

import dataclasses
import io
from collections.abc import Callable
from typing import BinaryIO

from grader import running
from grader.compiling import Runnable, prepare
from grader.languages import SELF_TEST_INPUT, SELF_TEST_OUTPUT
from grader.results import CompileError, Grade, TestResult
from grader.sandbox.errors import SandboxError
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import Limits, Program, Task, Test
from grader.toolchains import LanguageUnavailable, Toolchain
from grader.verdicts import Cause, Verdict

FULL_SCORE = 100.0
KEPT_OUTPUT_BYTES = 4096
SELF_TEST_LIMITS = Limits(time_ms=10_000, memory_mib=256)


def grade(
    slot: Slot, task: Task, program: Program, on_result: Callable[[TestResult], None] | None = None
) -> Grade:
    """The first failing test gives the verdict and ends the grading."""
    results: list[TestResult] = []
    try:
        runnable = prepare(slot, program)
        if isinstance(runnable, CompileError):
            return Grade(Verdict.CE, 0, compile_error=runnable)
        for test in task.tests:
            results.append(result := judge_test(slot, runnable, test, task.limits))
            if on_result:
                on_result(result)
            if result.verdict is not Verdict.AC:
                return Grade(result.verdict, 0, tuple(results))
    except (SandboxError, OSError) as error:
        return Grade(Verdict.JE, 0, tuple(results), judge_error=str(error))
    if not results:
        return Grade(Verdict.JE, 0, judge_error="the problem has no tests")
    return Grade(Verdict.AC, FULL_SCORE, tuple(results))


def judge_test(slot: Slot, runnable: Runnable, test: Test, limits: Limits) -> TestResult:
    with memory_file() as output, test.answer.open("rb", buffering=0) as answer:
        run = running.run(slot, runnable, test.input, limits, output, answer.seek(0, io.SEEK_END))
        verdict, ending = run.verdict, run.ending
        if verdict is Verdict.AC and not test.checker.accepts(output, answer):
            verdict = Verdict.WA
            # Solutions often do all their work in a thread, to get a larger stack.
            if ending.dead_thread and ending.dead_thread.name == "MemoryError":
                verdict, ending = Verdict.MLE, dataclasses.replace(ending, cause=Cause.ALLOCATION)
        return TestResult(
            test.name, verdict, ending, run.cpu_ms, run.memory_kib, start_of(output), run.stderr
        )


def start_of(file: BinaryIO) -> str:
    file.seek(0)
    start = file.read(KEPT_OUTPUT_BYTES + 1)
    text = start[:KEPT_OUTPUT_BYTES].decode(errors="replace")
    return f"{text}\n[the rest is left out]" if len(start) > KEPT_OUTPUT_BYTES else text


def self_test(slot: Slot, language: str) -> Toolchain:
    """Raises SandboxError unless a small program in this language works here."""
    toolchain = slot.toolchain(language)
    name = toolchain.language.name
    runnable = prepare(slot, Program(language, toolchain.language.self_test))
    if isinstance(runnable, CompileError):
        reason = runnable.message.partition("\n")[0]
        raise LanguageUnavailable(f"{name} does not compile in the sandbox: {reason}")
    output = io.BytesIO()
    run = running.run(slot, runnable, SELF_TEST_INPUT, SELF_TEST_LIMITS, output)
    if run.verdict is not Verdict.AC or output.getvalue() != SELF_TEST_OUTPUT:
        reason = run.stderr.strip().rpartition("\n")[2] or run.ending.describe() or "wrong output"
        raise LanguageUnavailable(f"{name} does not run in the sandbox: {reason}")
    return toolchain
