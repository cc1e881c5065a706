"""Measures a solution and the reference on generated inputs of growing size."""

from pathlib import Path

from grader.compiler import prepare
from grader.languages.runnable import Runnable
from grader.slot import Slot
from grader.tasks import Program
from grader.tools import ToolError
from problems.analysis.budget import Budget
from problems.analysis.growth.family_choice import Chooser
from problems.analysis.growth.inputs import Inputs
from problems.analysis.growth.ladder import Ladder
from problems.analysis.growth.meter import Meter
from problems.analysis.growth.results import End, Growth, Resource, Series, Shape
from problems.build import builder
from problems.build.inspector import Inspector
from problems.definition import Definition, ProblemError, Role

NO_SOURCE = "This problem has no way to generate inputs, so growth cannot be measured."
NO_SIZES = "Inputs of different sizes could not be generated, so growth cannot be measured."
NO_REFERENCE = "This problem has no reference solution that runs here to compare yours with."
FAULTY = "One of the problem’s own programs failed, so growth could not be measured."
NOT_COMPILED = "Your solution does not compile, so there is nothing to measure."
NO_TIME = "The time for measuring ran out before there was anything to show."

# The shares of the budget that are kept for what follows each stage.
AFTER_GENERATING, AFTER_CLIMBING, AFTER_SOLUTION, AFTER_REFERENCE = 0.7, 0.3, 0.15, 0.05
AMPLY = 10
MAX_REMEASUREMENTS = 3
# A generator's inputs must come in this many lengths, with this factor between the shortest and the
# longest, and this factor between neighbours.
MIN_LENGTHS, MIN_SPREAD, LENGTH_STEP = 6, 8, 1.15


class Unmeasurable(Exception):
    """Growth cannot be measured. The message is shown to the learner."""


def measure_growth(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    program: Program,
    resource: Resource,
    budget: Budget,
) -> tuple[Growth, Path | None]:
    """Measures how the solution's time or memory grows. Also returns its costliest input."""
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
    runnable = prepare(slot, builder.as_run(definition, program))
    if not isinstance(runnable, Runnable):
        raise Unmeasurable(NOT_COMPILED)
    inputs = Inputs(inspector)
    own = Meter(definition, slot, runnable, inputs.case, resource)
    other = Meter(definition, slot, reference, inputs.case, resource)
    ladder = from_spec(inputs, own, budget) if inspector.spec else from_generator(inputs, budget)
    measure_both(ladder, own, other)
    if not ladder.points(own):
        raise Unmeasurable(NO_TIME)
    if {point.end for point in ladder.points(other)} == {End.CRASHED}:
        raise Unmeasurable(NO_REFERENCE)
    limit = own.limits.time_ms if resource is Resource.TIME else own.limits.memory_mib
    growth = Growth(
        resource,
        ladder.names[0],
        ladder.names[1:],
        ladder.series(own),
        ladder.series(other),
        limit,
        ladder.description,
    )
    return growth, ladder.inputs[max(growth.solution.points, key=lambda at: at.amount).size]


def measure_both(ladder: Ladder, own: Meter, other: Meter) -> None:
    seconds = ladder.budget.seconds
    ladder.climb(own, seconds * AFTER_CLIMBING)
    ladder.repeat(own, seconds * AFTER_SOLUTION)
    ladder.climb(other, seconds * AFTER_REFERENCE)
    ladder.repeat(other, 0)
    for meter in (own, other):
        if deserves_more(ladder.series(meter)):
            ladder.climb(meter, seconds * AFTER_SOLUTION, is_thorough=True)
            ladder.repeat(meter, 0)
    # Points that disagree are mostly the machine's doing, which more runs even out.
    for _ in range(MAX_REMEASUREMENTS):
        if ladder.series(own).shape is Shape.UNDECIDED:
            ladder.recheck(own, 0)
            ladder.repeat(own, 0)


def deserves_more(series: Series) -> bool:
    if series.shape is not Shape.LINEAR:
        return series.shape in (Shape.UNDECIDED, Shape.STEEP)
    # A stopped run that linear growth only just accounts for may be due to a steeper term.
    last = [point for point in series.points if point.is_finished][-1]
    return any(
        point.end is End.STOPPED and last.amount * point.size / last.size < point.amount * AMPLY
        for point in series.points
    )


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
    if len(lengths) < MIN_LENGTHS or lengths[-1] < lengths[0] * MIN_SPREAD:
        raise Unmeasurable(NO_SIZES)
    kept = {length: made[length] for length in lengths}
    description = "The inputs come from the problem’s generator."
    return Ladder(("the input’s length in bytes",), description, kept, None, budget)
