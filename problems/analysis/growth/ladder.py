"""Inputs of one kind and many sizes, and the order in which a program is run on them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from problems.analysis.budget import Budget
from problems.analysis.growth.meter import Meter
from problems.analysis.growth.results import End, Point, Resource, Series, Shape, show_size
from problems.analysis.growth.shapes import Rise, read_shape
from problems.analysis.growth.sizes import next_size

MAX_POINTS = 26
# Runs are repeated in at least so many rounds, and in more while those come cheap.
MIN_ROUNDS, MAX_ROUNDS, CHEAP_ROUNDS_MS = 3, 8, 900
# If start-up costs more than this, runs that show no growth over it are mostly not repeated.
CHEAP_START_MS = 10
# A change in the machine's speed cannot fake these shapes, so they need no repeated runs.
OBVIOUS = (Shape.EXPONENTIAL, Shape.TOO_SMALL)


@dataclass
class Ladder:
    names: tuple[str, ...]
    description: str
    inputs: dict[int, Path]
    # Makes an input of a given size. None if the inputs cannot be added to.
    make: Callable[[int], Path | None] | None
    budget: Budget
    random: Random = field(default_factory=lambda: Random(0))

    def points(self, meter: Meter) -> list[Point]:
        inputs = (input for _, input in sorted(self.inputs.items()))
        return [meter.known[input] for input in inputs if input in meter.known]

    def series(self, meter: Meter) -> Series:
        points = self.points(meter)
        shape = read_shape(points, meter.resource)
        is_sure = meter.resource is Resource.MEMORY or meter.rounds > 1 or shape in OBVIOUS
        return Series(tuple(points), shape if is_sure else Shape.UNDECIDED)

    def allows(self, meter: Meter, size: int, reserve_s: float) -> bool:
        verb = "Timing" if meter.resource is Resource.TIME else "Measuring"
        return self.budget.allows(f"{verb} {self.names[0]} = {show_size(size)}", reserve_s)

    def climb(self, meter: Meter, reserve_s: float, is_thorough: bool = False) -> None:
        """Measures the inputs that there are, and then makes more where the curve needs them."""
        for size, input in sorted(self.inputs.items()):
            # All is told from the smallest input on, so that is run whatever it costs.
            is_optional = input not in meter.known and size != min(self.inputs)
            if is_optional and not self.allows(meter, size, reserve_s):
                continue
            point = meter.measure(size, input)
            if size == min(self.inputs):
                meter.settle(point)
            if point.end in (End.STOPPED, End.RAN_OUT):
                break
        tried = set(self.inputs)
        while self.make and 0 < len(points := self.points(meter)) < MAX_POINTS:
            enough = meter.enough(points[0], is_thorough)
            wanted = next_size(points, meter.resource, enough, tried)
            if wanted is None or not self.allows(meter, wanted, reserve_s):
                return
            tried.add(wanted)
            if made := self.make(wanted):
                self.inputs[wanted] = made
                meter.measure(wanted, made)

    def recheck(self, meter: Meter, reserve_s: float) -> None:
        """Runs an input again if it was stopped, although a larger one finished."""
        points = self.points(meter)
        for at, point in enumerate(points):
            is_odd = point.end is End.STOPPED and any(each.is_finished for each in points[at:])
            if is_odd and self.allows(meter, point.size, reserve_s):
                del meter.known[self.inputs[point.size]]
                meter.measure(point.size, self.inputs[point.size])

    def repeat(self, meter: Meter, reserve_s: float) -> None:
        """Times the inputs again, shuffled so that a slow spell does not hit neighbouring sizes."""
        points = self.worth_repeating(meter) if meter.resource is Resource.TIME else []
        if not points:
            return
        round_ms = sum(point.amount for point in points)
        for _ in range(max(MIN_ROUNDS, min(MAX_ROUNDS, int(CHEAP_ROUNDS_MS / round_ms)))):
            for point in self.random.sample(points, len(points)):
                if not self.allows(meter, point.size, reserve_s + point.amount / 1000):
                    return
                meter.repeat(self.inputs[point.size])
            meter.end_round()

    def worth_repeating(self, meter: Meter) -> list[Point]:
        rise = Rise.of(self.points(meter), meter.resource)
        if len(rise.points) < 2:
            return []
        if rise.start < CHEAP_START_MS:
            return rise.points
        ends = (*rise.points[:2], *rise.points[-2:])
        return [at for at in rise.points if at in ends or rise.over_start(at) > rise.floor]
