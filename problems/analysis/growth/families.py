"""Families of inputs: which variables of a spec grow, and what the others do meanwhile."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field

from problems.analysis.growth.results import listed, show_size

# A variable with fewer values than this cannot show a trend.
MIN_RANGE = 8
# Sizes whose upper bounds are within this factor grow together.
SIMILAR = 100
# A count of cases is held low if a size inside each case can reach this: that size matters more.
LARGE_INNER_SIZE = 50
SMALL_INNER_SIZE = 10
LOW, MIDDLING, HIGH = "low", "middling", "high"
FILL_WORDS = {LOW: "as low as possible", MIDDLING: "middling", HIGH: "as high as possible"}


@dataclass(frozen=True)
class Variable:
    """One variable of an input spec, and what raising its value does to an input."""

    name: str
    low: int
    high: int
    # The name of the first variable on its input line. Empty unless this variable is a number on a
    # line or a string's length.
    line: str
    is_array: bool
    # Whether it has one value in the whole input.
    is_single: bool
    lengthens: bool
    sets_bounds: bool
    # The variables that occur more often when this one is raised.
    repeats: list[str]

    @property
    def can_grow(self) -> bool:
        return bool(self.line or self.is_array) and self.high - max(0, self.low) >= MIN_RANGE


@dataclass(frozen=True)
class Family:
    """Inputs that differ only in size. The size is the value of the first variable in `tops`."""

    # The variables that grow in step, each with its value at full size.
    tops: dict[str, int]
    least: int
    lengthens: bool
    # The growing variables that are arrays. Their values go up to the size.
    arrays: tuple[str, ...] = ()
    held: dict[str, int] = field(default_factory=dict)
    # Variables that are random, each with the highest value that it may take.
    capped: dict[str, int] = field(default_factory=dict)
    # LOW, MIDDLING or HIGH for other variables. One that no field names is random.
    fills: dict[str, str] = field(default_factory=dict)
    sorts: bool = False

    @property
    def variable(self) -> str:
        return next(iter(self.tops))

    @property
    def top(self) -> int:
        return self.tops[self.variable]

    def describe(self) -> str:
        parts = [f"{name} = {show_size(value)}" for name, value in self.held.items()]
        parts += [f"{name} at most {value}" for name, value in self.capped.items()]
        for fill, words in FILL_WORDS.items():
            steered = self.tops | self.held | self.capped
            names = [
                name for name, its in self.fills.items() if its == fill and name not in steered
            ]
            parts += [f"{listed(names)} {words}"] if names else []
        parts += ["arrays in ascending order"] if self.sorts else []
        if not parts:
            return "The inputs are random."
        return f"The inputs have {', '.join(parts)}; anything else is random."


class Families:
    """Sorts a spec's variables into sizes and values, and proposes families that grow them."""

    def __init__(self, variables: list[Variable]) -> None:
        self.variables = variables
        longest = max((each.high for each in variables if each.lengthens), default=0)
        # A number of vertices makes no input longer, but is a size all the same.
        self.sizes = [
            each
            for each in variables
            if each.lengthens or (each.is_single and each.sets_bounds and each.high <= longest)
        ]
        self.values = [each for each in variables if each not in self.sizes]

    def inside(self, outer: Variable) -> list[Variable]:
        return [each for each in self.sizes if each.name in outer.repeats]

    def counts_cases(self, size: Variable) -> bool:
        return any(each.high >= min(size.high, LARGE_INNER_SIZE) for each in self.inside(size))

    def by_size(self) -> list[Family]:
        """The families in which a size grows, the main one first."""
        counts = [each for each in self.sizes if self.counts_cases(each)]
        rest = [each for each in self.sizes if each not in counts]
        minor = [inner for each in rest for inner in self.inside(each)]
        sizes = [each for each in rest if each not in minor]
        held = {each.name: max(1, each.low) for each in counts}
        held |= {each.name: each.high for each in sizes}
        families = []
        waiting = [each for each in sizes if each.can_grow]
        while waiting:
            high = waiting[0].high
            group = [each for each in waiting if high // SIMILAR < each.high < high * SIMILAR]
            waiting = [each for each in waiting if each not in group]
            families.append(family_of(group, True, held))
        small = {each.name: SMALL_INNER_SIZE for each in rest}
        for count in filter(lambda each: each.can_grow, counts[:1]):
            families.append(dataclasses.replace(family_of([count], True, {}), capped=small))
        return families

    def by_value(self, like: Family, size: int) -> list[Family]:
        """The families in which a value grows, up to an input like that of `like` at `size`."""
        held, fills = like.held, like.fills
        if not like.lengthens:
            fills = fills | dict.fromkeys(like.tops, HIGH)
        else:
            held = held | {name: -(-size * top // like.top) for name, top in like.tops.items()}
        growing = [each for each in self.values if each.can_grow]
        lines = [[each for each in growing if each.line == first.line] for first in growing]
        groups = [[each] for each in growing if fills.get(each.name) != LOW]
        # Cases that each have several values are only hard when all of them are high.
        groups[:0] = [
            line
            for first, line in zip(growing, lines, strict=True)
            if first is line[0] and first.line and len(line) > 1
            if all(each.high == first.high and [each] in groups for each in line)
        ]
        return [
            dataclasses.replace(
                family_of(group, False, held),
                capped=like.capped,
                fills=fills,
                sorts=like.sorts,
            )
            for group in groups
        ]

    def candidates(self) -> list[Family]:
        """The families to try at full size: a solution may be slow only on some kinds of values."""
        mains = self.by_size()
        if not mains:
            held = {each.name: each.high for each in self.sizes}
            mains = self.by_value(Family({}, 0, False, held=held), 0)[:1]
        families: list[Family] = []
        for at, (fills, sorts) in enumerate(self.fillings()):
            for main in mains if at == 0 else mains[:1]:
                own = {name: fill for name, fill in fills.items() if name not in main.tops}
                family = dataclasses.replace(main, fills=own, sorts=sorts)
                families += [family] if family not in families else []
        return families

    def plainest(self, like: Family) -> Family:
        fills = {each.name: LOW for each in self.variables}
        return dataclasses.replace(like, held={}, capped={}, fills=fills)

    def fillings(self) -> Iterator[tuple[dict[str, str], bool]]:
        singles = [each.name for each in self.values if each.is_single]
        data = [each.name for each in self.values if not each.is_single]
        high = dict.fromkeys(singles, HIGH)
        yield high, False
        yield high | dict.fromkeys(data, LOW), False
        if any(each.is_array for each in self.values):
            yield high, True
        yield dict.fromkeys(singles, MIDDLING), False
        yield high | dict.fromkeys(data, HIGH), False
        yield dict.fromkeys(singles, LOW), False
        for each in self.values:
            if each.line and each.can_grow:
                yield dict.fromkeys(singles + data, LOW) | {each.name: HIGH}, False


def family_of(group: list[Variable], lengthens: bool, held: dict[str, int]) -> Family:
    tops = {each.name: each.high for each in group}
    arrays = tuple(each.name for each in group if each.is_array)
    others = {name: value for name, value in held.items() if name not in tops}
    return Family(tops, max(1, group[0].low), lengthens, arrays, others)
