"""Puts tests' results, which may come in any order, together as if they had run in order."""

import copy
import dataclasses
from collections.abc import Iterator

from grader.results import Grade, TestResult
from grader.scores import Scoring
from grader.slot import Slot
from grader.tasks import Task, Test
from grader.verdicts import Verdict


class Tally:
    def __init__(self, task: Task) -> None:
        self.tests = task.tests
        self.scoring = Scoring(task)
        # By the test's content, since groups often share their tests.
        self.known: dict[object, TestResult] = {}
        # What running in order would have given so far. Nothing that comes later changes it.
        self.settled: list[TestResult] = []
        # The names of the settled tests that have set the verdict.
        self.deciding: set[str] = set()
        self.place = 0
        self.settle()

    @property
    def awaited(self) -> Test | None:
        """The test that would run next, in order. None once the grade is known."""
        return self.tests[self.place] if self.place < len(self.tests) else None

    def add(self, test: Test, result: TestResult) -> None:
        self.known.setdefault(test.content, result)
        self.settle()

    def settle(self) -> None:
        while test := self.awaited:
            if self.scoring.admits(test):
                if (result := self.known.get(test.content)) is None:
                    return
                if self.scoring.is_decided_by(test, result.verdict):
                    self.deciding.add(test.name)
                self.scoring.add(test, result)
                self.settled.append(dataclasses.replace(result, name=test.name))
            self.place += 1

    def may_decide(self, test: Test, result: TestResult) -> bool:
        """Whether a result that is yet to be added can turn out to set the verdict."""
        return self.scoring.is_decided_by(test, result.verdict)

    def wanted(self) -> Iterator[Test]:
        """The tests to run, supposing that all without a result pass. It heeds new results."""
        guess, offered = copy.copy(self.scoring), set()
        guess.failed, guess.skipped = guess.failed.copy(), guess.skipped.copy()
        for test in filter(guess.admits, self.tests[self.place :]):
            if (content := test.content) not in self.known and content not in offered:
                offered.add(content)
                yield test
            if (result := self.known.get(content)) and result.verdict is not Verdict.AC:
                guess.failed.add(test.group)

    def grade(self, slot: Slot) -> Grade:
        """Call it once no test is awaited. The slot is for a problem that has its own grader."""
        score, group_scores = self.scoring.scores(slot)
        if not self.settled:
            return Grade(Verdict.JE, 0, judge_error="the problem has no tests")
        return Grade(self.scoring.verdict, score, tuple(self.settled), group_scores=group_scores)
