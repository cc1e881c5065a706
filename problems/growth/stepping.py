"""Chooses the next size to measure, from those that have been."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from problems.growth.reading import WINDOW, Rise
from problems.growth.results import End, Point, Resource

# Neighbouring points should differ by at most these factors, in cost and in size.
COST_STEP, SIZE_STEP = 3, 2.2
# Up to here an exponential program may be about to take off.
SMALL_SIZE = 40
# Even a flat curve is drawn through about this many points.
PLOTTED_POINTS = 5


def next_size(
    points: Sequence[Point], resource: Resource, enough: float, tried: Collection[int]
) -> int | None:
    """Splits the first gap that is too wide. It closes in on a failure until a run costs `enough`."""
    rise = Rise.of(points, resource)
    if not points[0].is_finished:
        return None
    audible = max(rise.floor, rise.highest / WINDOW)
    widest = max(SIZE_STEP, (points[-1].size / max(1, points[0].size)) ** (1 / PLOTTED_POINTS))
    for at, (below, above) in enumerate(pairwise(points)):
        if not below.is_finished:
            break
        low = max(1, below.size)
        size = math.isqrt(low * above.size)
        if not above.is_finished:
            closest = 1.02 if above.end is not End.CRASHED else 1.5
            is_wide = rise.over_start(below) < enough and above.size > low * closest
            size = min(size, cautious_step(rise, points[: at + 1]))
        elif rise.over_start(above) > audible:
            is_steep = rise.over_start(above) > COST_STEP * max(audible, rise.over_start(below))
            # Few points stand out from the noise, so each step between them must be short.
            is_faint = rise.highest < WINDOW * rise.floor / 2
            is_steep |= is_faint and rise.over_start(above) > 2.2 * rise.over_start(below)
            is_wide = (is_steep and above.size > low * 1.02) or above.size > low * SIZE_STEP
        else:
            is_wide = above.size > low * widest * 2
        if is_wide:
            size = max(size, below.size + 1)
            # A condition may rule a size out, as when it must be odd.
            for option in (rounded(size), size, size + 1):
                if below.size < option < above.size and option not in tried:
                    return option
    return None


def cautious_step(rise: Rise, points: Sequence[Point]) -> int:
    """Going too far costs a whole run."""
    last = points[-1]
    blind = 1.5 if last.size < SMALL_SIZE else 4
    if len(points) < 2 or rise.over_start(last) < 2 * rise.floor or points[-2].size < 1:
        return math.ceil(last.size * blind)
    before = points[-2]
    gain = rise.over_start(last) / max(rise.floor / 2, rise.over_start(before))
    power = max(1.0, math.log(max(gain, 1)) / math.log(last.size / before.size))
    return round(last.size * min(blind, math.pow(COST_STEP * 0.9, 1 / power)))


def rounded(size: int) -> int:
    """To two digits. Large sizes are all even then, so their parity cannot matter."""
    return size + size % 2 if SMALL_SIZE < size < 100 else round(size, 2 - len(str(size)))
