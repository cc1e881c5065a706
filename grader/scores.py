"""Decides which tests still matter, and what their results are worth."""

import io
import math
from collections import defaultdict

from grader import runner, tools
from grader.results import TestResult
from grader.slot import Slot
from grader.tasks import SAMPLES, TOOL_LIMITS, Group, Rule, Task, Test
from grader.verdicts import Verdict

FULL_SCORE = 100.0
# So that a hundred hundredths make exactly one.
SCORE_DIGITS = 6
# A problem's grader knows only AC, WA, TLE and RTE.
GRADER_VERDICTS = {Verdict.MLE: Verdict.RTE, Verdict.OLE: Verdict.RTE}
Mark = tuple[Verdict, float]


class Scoring:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.groups = {group.name: group for group in task.groups}
        self.tests: dict[str, list[Test]] = defaultdict(list)
        for test in task.tests:
            self.tests[test.group].append(test)
        self.marks: dict[str, list[Mark]] = defaultdict(list)
        self.failed: set[str] = set()
        self.skipped: set[str] = set()
        self.verdict = Verdict.AC
        self.earned = 0.0

    def admits(self, test: Test) -> bool:
        """Whether the test is still to be run."""
        group = self.groups.get(test.group)
        if group is None:
            has_failed = self.failed & {test.group} if self.groups else self.failed
            return self.task.credits_each_test or not has_failed
        if self.is_barred(group) or (group.name in self.failed and not group.goes_on):
            self.skipped.add(group.name)
            return False
        return True

    def is_barred(self, group: Group) -> bool:
        return not (self.failed | self.skipped).isdisjoint(group.requires)

    def is_decided_by(self, test: Test, verdict: Verdict) -> bool:
        """Whether a result that is yet to be added changes the verdict."""
        outranks = not self.failed or (self.failed == {SAMPLES} and test.group != SAMPLES)
        return outranks and verdict not in (Verdict.AC, self.verdict)

    def add(self, test: Test, result: TestResult) -> None:
        if self.is_decided_by(test, result.verdict):
            self.verdict = result.verdict
        score = 0.0
        if result.verdict is not Verdict.AC:
            self.failed.add(test.group)
        earns = result.verdict is Verdict.AC or result.award.is_consolation
        if earns and (group := self.groups.get(test.group)):
            score = result.award.of(self.worth(test, group))
        if self.task.credits_each_test and result.verdict is Verdict.AC:
            self.earned += weight_of(test)
        self.marks[test.group].append((result.verdict, score))

    def worth(self, test: Test, group: Group) -> float:
        if test.points is not None:
            return test.points
        if group.rule is not Rule.SUM:
            return group.points
        stated = [each.points for each in self.tests[group.name]]
        return max(0, group.points - sum(filter(None, stated))) / stated.count(None)

    def scores(self, slot: Slot) -> tuple[float, dict[str, float]]:
        """The total, and each group's score."""
        if self.task.credits_each_test and self.failed:
            total = math.fsum(map(weight_of, self.task.tests)) or 1
            return round(FULL_SCORE * self.earned / total, SCORE_DIGITS), {}
        if not self.groups:
            return 0 if self.failed else FULL_SCORE, {}
        marks = {name: self.mark_of(slot, group) for name, group in self.groups.items()}
        total = math.fsum(score for _, score in marks.values())
        if self.task.grader and self.task.grader.total_flags:
            of_groups, *above = self.task.grader.total_flags
            verdict, total = self.ask_grader(slot, list(marks.values()), of_groups)
            samples = [(verdict_of(self.marks[SAMPLES]), 0.0)] if self.marks[SAMPLES] else []
            for flags in above:
                verdict, total = self.ask_grader(slot, [*samples, (verdict, total)], flags)
            total = total if verdict is Verdict.AC else 0
        by_group = {name: round(score, SCORE_DIGITS) for name, (_, score) in marks.items()}
        return round(total, SCORE_DIGITS), by_group

    def mark_of(self, slot: Slot, group: Group) -> Mark:
        marks = self.marks[group.name]
        if self.is_barred(group) or not marks:
            return Verdict.WA, 0
        if group.rule is Rule.GRADER:
            return self.ask_grader(slot, marks, group.grader_flags)
        scores = [score for _, score in marks]
        score = {
            Rule.ALL: 0 if group.name in self.failed else group.points,
            Rule.SUM: math.fsum(scores),
            Rule.MIN: 0 if group.name in self.skipped else min(scores),
            Rule.MEAN: math.fsum(scores) / len(scores),
        }[group.rule]
        if round(score, SCORE_DIGITS) > round(group.points, SCORE_DIGITS):
            raise tools.ToolError(
                f"the group {group.name} scores {score:g}, but is worth only {group.points:g}"
            )
        return verdict_of(marks), score

    def ask_grader(self, slot: Slot, marks: list[Mark], flags: tuple[str, ...]) -> Mark:
        if self.task.grader is None:
            raise tools.ToolError("the problem is scored by a grader, but has none")
        grader = tools.prepare_tool(slot, self.task.grader.program, "the grader")
        lines = (f"{GRADER_VERDICTS.get(verdict, verdict)} {score}\n" for verdict, score in marks)
        said = io.BytesIO()
        run = runner.run(
            slot, grader.with_arguments(flags), "".join(lines).encode(), TOOL_LIMITS, said
        )
        if run.verdict is not Verdict.AC:
            raise tools.ToolError(f"the grader failed. {run.ending.describe()}")
        verdict, *score = said.getvalue().decode(errors="replace").split() or [""]
        if verdict not in ("AC", "WA", "TLE", "RTE"):
            raise tools.ToolError("the grader must print AC, WA, TLE or RTE, and a score")
        return Verdict(verdict), tools.as_score(" ".join(score), "the grader's score")


def weight_of(test: Test) -> float:
    return 1 if test.points is None else test.points


def verdict_of(marks: list[Mark]) -> Verdict:
    return next((verdict for verdict, _ in marks if verdict is not Verdict.AC), Verdict.AC)
