"""The usual kind of problem: the solution reads standard input, and its output is checked."""

import dataclasses
from typing import BinaryIO

from grader import runner, tools
from grader.kinds.base import Kind
from grader.languages.runnable import Runnable
from grader.results import Run
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import Limits, Test
from grader.verdicts import Verdict


class ProgramKind(Kind):
    key = "program"
    reads_input = True
    compares_output = True

    def judge(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, output: BinaryIO
    ) -> tuple[Run, tools.Ruling]:
        solution = solution.with_data(test.files)
        run = runner.run(slot, solution, test.input, limits, output, test.answer.stat().st_size)
        if run.verdict is not Verdict.AC:
            return run, tools.Ruling(False)
        return run, tools.check_output(slot, test, output)

    def make_answer(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, answer: BinaryIO
    ) -> Run:
        return runner.run(slot, solution.with_data(test.files), test.input, limits, answer)

    def measure(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits
    ) -> tuple[Run, float]:
        """Times one test. Unlike runner.run, it keeps fractions of a ms and allows no overrun."""
        limits = solution.limits_for(limits)
        own_limits = dataclasses.replace(runner.run_limits(limits), cpu_ms=limits.time_ms)
        solution = solution.with_data(test.files)
        with memory_file() as output:
            outcome = slot.use(
                solution.profile,
                solution.files_for(test.input),
                lambda sandbox: sandbox.run(solution.command, own_limits, test.input, output),
            )
        return runner.diagnose(outcome, limits, solution.line_count), outcome.cpu_ms
