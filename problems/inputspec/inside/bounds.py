"""Records the bounds that apply to an input's variables, and which of them the input reaches."""

from dataclasses import dataclass

from .protocol import HIGH, LOW, MAX_VARIABLES
from .stops import Fault


def length_of(name: str) -> str:
    return f"the length of {name}"


def weight_in(name: str) -> str:
    return f"a weight in {name}"


@dataclass
class Range:
    # None once the bound has been seen to vary.
    low: int | None
    high: int | None
    reaches_low: bool = False
    reaches_high: bool = False


class Bounds:
    def __init__(self) -> None:
        self.ranges: dict[str, Range] = {}

    def note(self, variable: str, low: int, high: int, least: int, most: int) -> None:
        seen = self.ranges.get(variable)
        if seen is None:
            if len(self.ranges) == MAX_VARIABLES:
                raise Fault(f"there are over {MAX_VARIABLES} names; use the same ones in a loop")
            seen = self.ranges[variable] = Range(low, high)
        if seen.low != low:
            seen.low = None
        if seen.high != high:
            seen.high = None
        if least == low:
            seen.reaches_low = True
        if most == high:
            seen.reaches_high = True

    def listed(self) -> list[tuple[str, str, int | None, bool]]:
        """Each bound's variable, side and value, and whether it was reached."""
        return [
            (variable, *bound)
            for variable, seen in self.ranges.items()
            for bound in ((LOW, seen.low, seen.reaches_low), (HIGH, seen.high, seen.reaches_high))
        ]
