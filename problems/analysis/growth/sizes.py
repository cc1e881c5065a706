"""Chooses the next input size to measure, given the measurements so far."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from problems.analysis.growth.results import End, Point, Resource
from problems.analysis.growth.shapes import WINDOW, Rise

# Neighbouring points should differ by at most these factors, in cost and in size.
COST_STEP, FAINT_COST_STEP, SIZE_STEP = 3.5, 2.4, 2.6
# Sizes within these factors are not worth a point between them.
CLOSEST, CLOSEST_TO_CRASH = 1.25, 1.5
# Between these sizes, an exponential program's cost may be about to soar.
TINY_SIZE, SMALL_SIZE = 2, 40
# Even a flat curve is drawn through about this many points.
PLOTTED_POINTS = 5


def next_size(
    points: Sequence[Point], resource: Resource, enough: float, tried: Collection[int]
) -> int | None:
    """The next size to measure, or None if no more are needed.

    It closes in on a failed run until a run costs `enough`, then fills gaps from the top down.
    """
    finished = list(takewhile(lambda point: point.is_finished, points))
    if not finished:
        return None
    rise = Rise.of(without_spikes(finished), resource)
    gaps = list(wide_gaps(rise))
    if len(finished) < len(points) and rise.highest < enough:
        last, failed = finished[-1], points[len(finished)]
        if failed.size > last.size * (
            CLOSEST_TO_CRASH if failed.end is End.CRASHED else closest(last)
        ):
            gaps.insert(0, (last, min(middle(last, failed), cautious_step(rise)), failed))
    for below, aim, above in gaps:
        size = max(aim, below.size + 1)
        # A condition may rule a size out, as when it must be odd.
        for option in (rounded(size), size, size + 1):
            if below.size < option < above.size and option not in tried:
                return option
    return None


def without_spikes(points: list[Point]) -> list[Point]:
    """Smooths the points: a run that cost more than a larger one was probably disturbed."""
    return [
        Point(point.size, min(later.amount for later in points[at:]))
        for at, point in enumerate(points)
    ]


def wide_gaps(rise: Rise) -> Iterator[tuple[Point, int, Point]]:
    points = rise.points
    audible = max(2 * rise.floor, rise.highest / WINDOW)
    # Where few points stand out from the noise, the steps between them must be short.
    cost_step = COST_STEP if rise.highest > WINDOW * rise.floor else FAINT_COST_STEP
    plotted_step = 2 * (points[-1].size / points[0].size) ** (1 / PLOTTED_POINTS)
    for below, above in reversed(list(pairwise(points))):
        widest = plotted_step
        if rise.over_start(above) > audible:
            is_steep = rise.over_start(above) > cost_step * max(rise.floor, rise.over_start(below))
            widest = closest(below) if is_steep else SIZE_STEP
        if above.size > below.size * widest:
            yield below, middle(below, above), above


def closest(point: Point) -> float:
    return 1 if point.size < 3 * SMALL_SIZE else CLOSEST


def middle(below: Point, above: Point) -> int:
    return math.isqrt(below.size * above.size)


def cautious_step(rise: Rise) -> int:
    """A size safely above the last finished one, since overshooting wastes a whole run."""
    points, last = rise.points, rise.points[-1]
    blind = 1.5 if TINY_SIZE <= last.size < SMALL_SIZE else 4
    if len(points) < 2 or rise.over_start(last) < 2 * rise.floor:
        return math.ceil(last.size * blind)
    before = points[-2]
    gain = rise.over_start(last) / max(rise.floor / 2, rise.over_start(before))
    power = max(1.0, math.log(max(gain, 1)) / math.log(last.size / before.size))
    return round(last.size * min(blind, math.pow(COST_STEP * 0.9, 1 / power)))


def rounded(size: int) -> int:
    """Rounds a size to two digits. Large sizes all become even, so parity cannot bend the curve."""
    return size + size % 2 if SMALL_SIZE < size < 100 else round(size, 2 - len(str(size)))
