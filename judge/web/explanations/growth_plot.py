"""Lays out the plot of a solution's growth.

Places are percentages, so the plot fills any width while its text keeps its size.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from problems.analysis.growth.results import Growth, Point, Resource, Series, show_size

MAX_TICKS = 6
# Sizes up to here go on an even scale, on which an exponential is a straight line.
EVEN_SIZES = 100
MIN_AMOUNT = 0.1
# A limit further above the curves than this would only flatten them.
LIMIT_REACH = 30
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: list[float]
    is_logarithmic: bool = True
    runs_up: bool = False

    def place(self, value: float) -> str:
        value = max(value, self.low)
        if self.is_logarithmic:
            share = math.log(value / self.low) / math.log(self.high / self.low)
        else:
            share = (value - self.low) / (self.high - self.low)
        return f"{100 * (1 - share if self.runs_up else share):.2f}%"


def growth_context(growth: Growth) -> dict[str, Any]:
    """The context for explanations/growth.html. Its plot is None if there is nothing to draw."""
    if growth.reason or len(growth.solution.points) < 2:
        return {"growth": growth, "growth_plot": None}
    points = [*growth.solution.points, *growth.reference.points]
    amounts = [max(MIN_AMOUNT, point.amount) for point in points]
    shows_limit = 0 < growth.limit <= max(amounts) * LIMIT_REACH
    x = size_axis([point.size for point in points])
    y = amount_axis([*amounts, growth.limit] if shows_limit else amounts)
    show = growth.resource.show
    plot = {
        "x_title": growth.variable,
        "y_title": "CPU time" if growth.resource is Resource.TIME else "Peak memory",
        "x_ticks": [(x.place(tick), short_size(int(tick))) for tick in x.ticks],
        "y_ticks": [(y.place(tick), show(tick)) for tick in y.ticks],
        "is_x_logarithmic": x.is_logarithmic,
        "limit": {"y": y.place(growth.limit), "text": show(growth.limit)} if shows_limit else None,
        "curves": [curve("reference", growth.reference, x, y), curve("own", growth.solution, x, y)],
        "failures": " or ".join(sorted({at.end.value for at in points if not at.is_finished})),
        "rows": rows(growth),
    }
    return {"growth": growth, "growth_plot": plot}


def size_axis(sizes: list[int]) -> Axis:
    low, high = min(sizes), max(sizes)
    if high > EVEN_SIZES:
        return Axis(low, high, round_values(low, high))
    step = next(step for step in (1, 2, 5, 10, 20) if high // step < MAX_TICKS)
    return Axis(0, high, list(range(0, high + 1, step)), is_logarithmic=False)


def amount_axis(amounts: list[float]) -> Axis:
    # Room around the curves also keeps small jitter from filling the plot.
    low, high = min(amounts) / 1.5, max(max(amounts) * 1.3, min(amounts) * 5)
    return Axis(low, high, round_values(low, high), runs_up=True)


def round_values(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for digits in ((1, 2, 5), (1, 3), (1,)):
        values = [digit * 10**power for power in powers for digit in digits]
        values = [value for value in values if low <= value <= high]
        if len(values) <= MAX_TICKS:
            return values
    return values[:: math.ceil(len(values) / MAX_TICKS)]


def short_size(size: int) -> str:
    digits = str(size)
    if size < 10**6:
        return show_size(size)
    power = f"10{str(len(digits) - 1).translate(SUPERSCRIPTS)}"
    return power if digits[0] == "1" else f"{digits[0]}×{power}"


def curve(side: str, series: Series, x: Axis, y: Axis) -> dict[str, Any]:
    """The points and segments of one program's line.

    A point at which it did not finish is left off the line, since its true cost is unknown.
    """
    places = {point: (x.place(point.size), y.place(point.amount)) for point in series.points}
    finished = [place for point, place in places.items() if point.is_finished]
    return {
        "side": side,
        "points": finished,
        "segments": [(*start, *end) for start, end in pairwise(finished)],
        "failures": [place for point, place in places.items() if not point.is_finished],
    }


def rows(growth: Growth) -> list[tuple[str, ...]]:
    def cell(point: Point | None) -> str:
        if point is None:
            return "not run"
        amount = growth.resource.show(point.amount)
        return amount if point.is_finished else f"{point.end.value} at {amount}"

    sides = [{at.size: at for at in each.points} for each in (growth.solution, growth.reference)]
    sizes = sorted({size for side in sides for size in side})
    return [(show_size(size), *(cell(side.get(size)) for side in sides)) for size in sizes]
