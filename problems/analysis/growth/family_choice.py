"""Finds the family of inputs that shows best what makes a solution costly."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from problems.analysis.budget import Budget
from problems.analysis.growth.families import HIGH, Families, Family
from problems.analysis.growth.inputs import Inputs
from problems.analysis.growth.meter import Meter
from problems.analysis.growth.results import End, Point, Resource

# The shares of the budget still to be left after choosing the fills, and then the growing variable.
AFTER_FILLS, AFTER_VARIABLES = 0.62, 0.4
# Plain random inputs come first, and give way only to those that cost clearly more.
CLEARLY_MORE = 2
CRASH_RETREATS, RETREAT_FACTOR = 4, 8
FEW_CASES = 2


@dataclass(frozen=True)
class Choice:
    family: Family
    # The inputs to start from, by size.
    inputs: dict[int, Path]


@dataclass
class Chooser:
    inputs: Inputs
    meter: Meter
    budget: Budget

    def choose(self) -> Choice | None:
        families = Families(self.inputs.variables)
        candidates = families.candidates()
        if not candidates:
            return None
        plainest = families.plainest(candidates[0])
        if smallest := self.inputs.smallest(plainest):
            start = self.meter.measure(*smallest)
            if start.end in (End.STOPPED, End.RAN_OUT):
                return Choice(plainest, dict([smallest]))
            self.meter.settle(start)
        if not (costliest := self.costliest(candidates)):
            return None
        family, worst, input = costliest
        sized = [
            dataclasses.replace(other, fills=family.fills, sorts=family.sorts)
            for other in families.by_size()
            if other.tops != family.tops and other.capped == family.capped
        ]
        for option in (family, *sized, *families.by_value(family, worst.size)):
            if not self.budget.allows("Finding what matters", self.reserve(AFTER_VARIABLES)):
                break
            if (small := self.inputs.smallest(option)) and self.relieves(option, small, worst):
                large = (worst.size, input) if option is family else self.inputs.largest(option)
                if large and (option is family or not self.is_relief(large, worst)):
                    return Choice(option, dict([small, large]))
        small = self.inputs.smallest(family)
        return Choice(family, dict([small, (worst.size, input)])) if small else None

    def costliest(self, candidates: list[Family]) -> tuple[Family, Point, Path] | None:
        best: tuple[Family, Point, Path] | None = None
        for family in candidates:
            if not self.budget.allows(
                "Trying large inputs", self.reserve(AFTER_FILLS if best else 0)
            ):
                break
            if not (found := self.at_largest(family)):
                continue
            point, input = found
            if self.is_exhausted(point):
                return family, point, input
            if not best or point.amount > best[1].amount * CLEARLY_MORE:
                best = family, point, input
        return best

    def at_largest(self, family: Family) -> tuple[Point, Path] | None:
        if not (largest := self.inputs.largest(family)):
            return None
        size, input = largest
        point = self.meter.measure(size, input)
        # A recursion may be too deep at full size, and only too slow on smaller inputs.
        for _ in range(CRASH_RETREATS if point.end is End.CRASHED else 0):
            size //= RETREAT_FACTOR
            if size <= family.least or not self.budget.allows("Trying smaller inputs"):
                break
            if smaller := self.inputs.at(family, size):
                retreat = self.meter.measure(size, smaller)
                if self.is_exhausted(retreat):
                    return retreat, smaller
                if retreat.is_finished:
                    break
        return point, input

    def relieves(self, family: Family, small: tuple[int, Path], worst: Point) -> bool:
        """Whether the cost goes away when the family's variable is small."""
        if not self.is_relief(small, worst):
            return False
        if not family.lengthens or not self.is_exhausted(worst):
            return True
        # A few cases are quick by luck if it is their values that matter.
        names = (each.name for each in self.inputs.variables if each.line and not each.lengthens)
        hard = dataclasses.replace(family, fills=dict.fromkeys(names, HIGH) | family.fills)
        input = self.inputs.at(hard, small[0] + FEW_CASES) if hard != family else None
        return not input or self.is_relief((small[0] + FEW_CASES, input), worst)

    def is_relief(self, sized: tuple[int, Path], worst: Point) -> bool:
        point = self.meter.measure(*sized)
        is_less = self.is_exhausted(worst) or point.amount * CLEARLY_MORE < worst.amount
        return point.is_finished and (is_less or worst.end is End.CRASHED)

    def is_exhausted(self, point: Point) -> bool:
        is_time = self.meter.resource is Resource.TIME
        return point.end is End.RAN_OUT or (is_time and point.end is End.STOPPED)

    def reserve(self, share: float) -> float:
        return self.budget.seconds * share
