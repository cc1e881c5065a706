"""Measures a solution and the reference on generated inputs of growing size."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from grader.compiling import prepare
from grader.runnable import Runnable
from grader.slot import Slot
from grader.tasks import Program
from grader.tools import ToolError
from problems import building
from problems.budget import Budget
from problems.definition import Definition, ProblemError, Role
from problems.growth.choosing import Chooser
from problems.growth.inputs import Inputs
from problems.growth.meter import Meter
from problems.growth.reading import read_shape
from problems.growth.results import End, Growth, Point, Resource, Series, Shape, show_size
from problems.growth.stepping import next_size
from problems.inspecting import Inspector

NO_SOURCE = "This problem has no way to generate inputs, so growth cannot be measured."
NO_SIZES = "Inputs of different sizes could not be generated, so growth cannot be measured."
NO_REFERENCE = "This problem has no reference solution that runs here to compare yours with."
FAULTY = "One of the problem’s own programs failed, so growth could not be measured."
NOT_COMPILED = "Your solution does not compile, so there is nothing to measure."
NO_TIME = "The time for measuring ran out before there was anything to show."

MOST_POINTS = 24
# A run that uses this share of what it may is near enough to being cut short.
ENOUGH_SHARE = 0.2
# The shares of the budget that are kept for what follows each stage.
AFTER_GENERATING, AFTER_SOLUTION, AFTER_REFERENCE = 0.7, 0.25, 0.1
# Each round repeats the runs that took less than so many milliseconds.
ROUNDS_MS = (600, 100, 30, 30, 10, 10)
MOST_PASSES = 3
# What inputs from a generator must offer.
LEAST_LENGTHS, LEAST_SPREAD, LENGTH_STEP = 6, 8, 1.15


class Unmeasurable(Exception):
    """Its message is for learners."""


def measure_growth(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    program: Program,
    resource: Resource,
    budget: Budget,
) -> tuple[Growth, Path | None]:
    """Also returns the generated input on which the solution spent most."""
    try:
        return measure(Inspector(definition, slot, workspace), program, resource, budget)
    except Unmeasurable as error:
        return Growth(resource, reason=str(error) if budget.left_s else NO_TIME), None
    except (ProblemError, ToolError):
        return Growth(resource, reason=FAULTY), None


def measure(
    inspector: Inspector, program: Program, resource: Resource, budget: Budget
) -> tuple[Growth, Path]:
    definition, slot = inspector.definition, inspector.slot
    if not inspector.spec and not definition.program_of(Role.GENERATOR):
        raise Unmeasurable(NO_SOURCE)
    try:
        reference = inspector.reference
    except ProblemError:
        raise Unmeasurable(NO_REFERENCE) from None
    runnable = prepare(slot, building.as_run(definition, program))
    if not isinstance(runnable, Runnable):
        raise Unmeasurable(NOT_COMPILED)
    inputs = Inputs(inspector)
    own = Meter(definition, slot, runnable, inputs.case, resource)
    other = Meter(definition, slot, reference, inputs.case, resource)
    ladder = from_spec(inputs, own, budget) if inspector.spec else from_generator(inputs, budget)
    ladder.climb(own, AFTER_SOLUTION)
    ladder.climb(other, AFTER_REFERENCE)
    if not ladder.points(own):
        raise Unmeasurable(NO_TIME)
    if {point.end for point in ladder.points(other)} == {End.CRASHED}:
        raise Unmeasurable(NO_REFERENCE)
    if resource is Resource.TIME:
        ladder.steady([own, other])
    limit = definition.time_limit_ms if resource is Resource.TIME else definition.memory_limit_mib
    growth = Growth(
        resource,
        ladder.names[0],
        ladder.names[1:],
        ladder.series(own),
        ladder.series(other),
        limit or 0,
        ladder.description,
    )
    return growth, ladder.inputs[max(growth.solution.points, key=lambda at: at.amount).size]


@dataclass
class Ladder:
    """Inputs of one kind, by size."""

    names: tuple[str, ...]
    description: str
    inputs: dict[int, Path]
    # None if no more can be made.
    make: Callable[[int], Path | None] | None
    budget: Budget

    def points(self, meter: Meter) -> list[Point]:
        inputs = (input for _, input in sorted(self.inputs.items()))
        return [meter.known[input] for input in inputs if input in meter.known]

    def series(self, meter: Meter) -> Series:
        points = self.points(meter)
        return Series(tuple(points), read_shape(points, meter.resource))

    def allows(self, meter: Meter, size: int, reserve_share: float = 0) -> bool:
        verb = "Timing" if meter.resource is Resource.TIME else "Measuring"
        doing = f"{verb} {self.names[0]} = {show_size(size)}"
        return self.budget.allows(doing, self.budget.seconds * reserve_share)

    def climb(self, meter: Meter, reserve_share: float) -> None:
        for size, input in sorted(self.inputs.items()):
            if input not in meter.known and not self.allows(meter, size, reserve_share):
                continue
            point = meter.measure(size, input)
            if size == min(self.inputs):
                meter.settle(point)
            if point.end in (End.STOPPED, End.RAN_OUT):
                break
        tried = set(self.inputs)
        while self.make and 0 < len(points := self.points(meter)) < MOST_POINTS:
            wanted = next_size(points, meter.resource, meter.ceiling * ENOUGH_SHARE, tried)
            if wanted is None or not self.allows(meter, wanted, reserve_share):
                return
            tried.add(wanted)
            if made := self.make(wanted):
                self.inputs[wanted] = made
                meter.measure(wanted, made)

    def steady(self, meters: list[Meter]) -> None:
        """Repeats runs in rounds, so that a busy moment does not spoil all those of one size."""
        for _ in range(MOST_PASSES):
            for most_ms in ROUNDS_MS:
                for meter in meters:
                    for point in self.points(meter):
                        if point.is_finished and point.amount < most_ms:
                            if not self.allows(
                                meter, point.size, point.amount / 1000 / self.budget.seconds
                            ):
                                return
                            meter.repeat(self.inputs[point.size])
            meters = [meter for meter in meters if self.series(meter).shape is Shape.UNDECIDED]
            for meter in meters:
                # Steadier times may show gaps that noise had hidden.
                self.climb(meter, AFTER_REFERENCE)


def from_spec(inputs: Inputs, own: Meter, budget: Budget) -> Ladder:
    if not (choice := Chooser(inputs, own, budget).choose()):
        raise Unmeasurable(NO_SIZES)
    family = choice.family
    return Ladder(
        tuple(family.tops),
        family.describe(),
        choice.inputs,
        lambda size: inputs.at(family, size),
        budget,
    )


def from_generator(inputs: Inputs, budget: Budget) -> Ladder:
    made = inputs.from_generator(budget, budget.seconds * AFTER_GENERATING)
    lengths: list[int] = []
    for length in sorted(made):
        if not lengths or length > lengths[-1] * LENGTH_STEP:
            lengths.append(length)
    if len(lengths) < LEAST_LENGTHS or lengths[-1] < lengths[0] * LEAST_SPREAD:
        raise Unmeasurable(NO_SIZES)
    kept = {length: made[length] for length in lengths}
    description = "The inputs come from the problem’s generator."
    return Ladder(("the input’s length in bytes",), description, kept, None, budget)
