"""Problems that ask for a function or a class. A test is a call, or one test of a test file."""

import dataclasses
from typing import BinaryIO

from grader import tools
from grader.checking.values import RAISES, ValueChecker
from grader.exercises.inside.protocol import RAISED_ON_PURPOSE
from grader.kinds import test_files
from grader.kinds.program import ProgramKind
from grader.languages.runnable import Runnable
from grader.results import Ending, Run
from grader.slot import Slot
from grader.tasks import Limits, Test
from grader.verdicts import Cause, Verdict


class FunctionKind(ProgramKind):
    """The solution is prepared as a program that reads a call and prints its value."""

    key = "function"

    def judge(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, output: BinaryIO
    ) -> tuple[Run, tools.Ruling]:
        if test.suite:
            judged = test_files.judge(slot, solution, test, limits)
            output.write(judged.said.encode(errors="replace"))
            return judged.run, tools.Ruling(judged.said == test_files.PASSES)
        run, ruling = super().judge(slot, solution, test, limits, output)
        if raises_as_expected(run, test, output):
            return ended_well(run), tools.Ruling(True)
        return run, ruling

    def make_answer(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, answer: BinaryIO
    ) -> Run:
        """An exception is the answer only if the reference says `raise`, or it was typed as such.

        Any other is a mistake in the call or in the reference, which no solution should repeat.
        """
        if test.suite:
            run, _ = self.judge(slot, solution, test, limits, answer)
            return run
        run = super().make_answer(slot, solution, test, limits, answer)
        is_deliberate = run.ending.exit_code == RAISED_ON_PURPOSE and has_raised(run, test)
        return ended_well(run) if is_deliberate or raises_as_expected(run, test, answer) else run


def has_raised(run: Run, test: Test) -> bool:
    return run.ending.cause is Cause.EXCEPTION and isinstance(test.checker, ValueChecker)


def raises_as_expected(run: Run, test: Test, output: BinaryIO) -> bool:
    if not has_raised(run, test):
        return False
    with test.answer.open("rb") as answer:
        expects_one = RAISES.fullmatch(answer.read(2000).decode(errors="replace"))
        return bool(expects_one) and ValueChecker().accepts(output, answer)


def ended_well(run: Run) -> Run:
    printed = run.stderr.partition("Traceback (most recent call last):\n")[0]
    return dataclasses.replace(run, verdict=Verdict.AC, ending=Ending(), stderr=printed)
