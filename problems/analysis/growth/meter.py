"""Runs one program on inputs, and records the time or memory that it needs for each."""

import dataclasses
from pathlib import Path

from grader.kinds import KINDS
from grader.languages.allowance import Allowance
from grader.languages.runnable import Runnable
from grader.results import Run
from grader.slot import Slot
from grader.steps import step
from grader.tasks import Limits, Test
from grader.verdicts import Verdict
from problems.analysis.growth.drift import steady_times
from problems.analysis.growth.results import End, Point, Resource
from problems.build import builder
from problems.definition import Case, Definition

USUAL_RUN_MS = 1000
# A program may have work to do before it reads anything, and filling memory takes time too.
MAX_RUN_MS = 2500
OUTPUT_MIB = 64
# Growth is plain to see once it adds this much time, and this many times the start-up cost.
ENOUGH_MS, ENOUGH_STARTS = 70, 4
# Once a run uses this share of the ceiling, a larger input would probably be cut short.
ENOUGH_SHARE = 0.25
ENDS = {Verdict.AC: End.FINISHED, Verdict.TLE: End.STOPPED, Verdict.MLE: End.RAN_OUT}


@step
def timed(slot: Slot, runnable: Runnable, test: Test, limits: Limits) -> tuple[Run, float]:
    return KINDS[test.kind_key].measure(slot, runnable, test, limits)


class Meter:
    def __init__(
        self, definition: Definition, slot: Slot, runnable: Runnable, case: Case, resource: Resource
    ) -> None:
        self.definition = definition
        self.slot = slot
        self.case = case
        self.resource = resource
        # Runs are cut short here, so the language's allowance is applied once, and not to each.
        self.limits = runnable.limits_for(builder.limits_of(definition))
        self.runnable = dataclasses.replace(runnable, allowance=Allowance())
        self.time_ms = min(self.limits.time_ms, MAX_RUN_MS)
        self.known: dict[Path, Point] = {}
        self.finished_runs: list[tuple[Path, float]] = []
        self.rounds = 0

    @property
    def ceiling(self) -> float:
        """The most that a run can use."""
        return self.time_ms if self.resource is Resource.TIME else self.limits.memory_mib

    def enough(self, smallest: Point, is_thorough: bool) -> float:
        """The growth at which larger inputs are no longer worth their time."""
        most = self.ceiling * ENOUGH_SHARE
        if is_thorough or self.resource is Resource.MEMORY:
            return most
        return min(2 * most, max(ENOUGH_MS, ENOUGH_STARTS * smallest.amount))

    def settle(self, smallest: Point) -> None:
        """Shortens later runs, now that the cost of starting is known."""
        if self.resource is Resource.TIME:
            self.time_ms = min(self.time_ms, USUAL_RUN_MS + int(round(2 * smallest.amount, -2)))

    def measure(self, size: int, input: Path) -> Point:
        if input not in self.known:
            self.known[input] = self.run(size, input)
        return self.known[input]

    def repeat(self, input: Path) -> None:
        self.run(self.known[input].size, input)

    def end_round(self) -> None:
        self.rounds += 1
        for input, cpu_ms in steady_times(self.finished_runs).items():
            self.known[input] = dataclasses.replace(self.known[input], amount=round(cpu_ms, 3))

    def run(self, size: int, input: Path) -> Point:
        limits = Limits(self.time_ms, self.limits.memory_mib, OUTPUT_MIB)
        test = builder.as_test(self.definition, dataclasses.replace(self.case, input=input))
        run, cpu_ms = timed(self.slot, self.runnable, test, limits)
        end = ENDS.get(run.verdict, End.CRASHED)
        if self.resource is Resource.TIME:
            self.finished_runs += [(input, cpu_ms)] if end is End.FINISHED else []
            return Point(size, round(min(cpu_ms, self.time_ms), 3), end)
        return Point(size, round(min(run.memory_kib / 1024, self.ceiling), 3), end)
