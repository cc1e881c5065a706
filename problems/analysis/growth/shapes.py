"""Decides whether measured growth is linear, quadratic and so on, or too unclear to say."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from problems.analysis.growth.results import End, Point, Resource, Shape


@dataclass(frozen=True)
class Noise:
    """How far a measurement is expected to be off: a fixed amount, plus a share of its value."""

    amount: float
    share: float
    # A start-up cost above this is the program's own doing.
    usual_start: float

    def at(self, amount: float) -> float:
        return self.amount + self.share * amount


NOISE = {Resource.TIME: Noise(0.04, 0.07, 30), Resource.MEMORY: Noise(0.15, 0.005, 40)}
# Growth counts only once it is this many times the noise of the start-up cost.
AUDIBLE = 2.5
# No model fits a real program better than this, in the logarithm of its cost.
MODEL_ERROR = 0.06
# Terms of lower order fade, so only costs within this factor of the highest are fitted.
WINDOW = 60
MIN_POINTS, MIN_RISE = 4, 4
# The most by which points may stray from a model, in multiples of their expected error.
WORST_MISFIT = 2.6
# Caches and logarithms push a power up rather than down.
BANDS = {Shape.LINEAR: (0.8, 1.32), Shape.QUADRATIC: (1.75, 2.35), Shape.CUBIC: (2.72, 3.35)}
BAND_MARGIN = 0.2
STEEP_POWER, EXPONENTIAL_POWER, UNHEARD_OF_POWER = 3.7, 4.4, 7.5
POWERS = [0.2 * 1.01**step for step in range(530)]


@dataclass(frozen=True)
class Fit:
    # The slope on logarithmic axes, at the largest size.
    power: float
    # The sum of the squared errors, each in multiples of what is expected.
    error: float
    # The logarithm of the growth that it predicts at a size.
    predict: Callable[[int], float]


@dataclass(frozen=True)
class Rise:
    """The finished points of a series, as growth over what the smallest input costs."""

    points: list[Point]
    noise: Noise

    @classmethod
    def of(cls, points: Sequence[Point], resource: Resource) -> "Rise":
        return cls([point for point in points if point.is_finished], NOISE[resource])

    @property
    def start(self) -> float:
        return min(point.amount for point in self.points[:2])

    @property
    def floor(self) -> float:
        return AUDIBLE * self.noise.at(self.start)

    @property
    def highest(self) -> float:
        return max(map(self.over_start, self.points))

    def over_start(self, point: Point) -> float:
        return point.amount - self.start

    def window(self) -> list[Point]:
        """The points to fit a curve to: the last ones, back to where noise hides the growth."""
        kept: list[Point] = []
        for point in reversed(self.points[1:]):
            is_minor = self.over_start(point) < self.highest / WINDOW and len(kept) > MIN_POINTS
            if is_minor or self.over_start(point) < self.floor or point.size < 1:
                break
            kept.insert(0, point)
        return kept

    def fit(self, points: list[Point], power: float, is_exponential: bool = False) -> Fit:
        least, most = max(0, self.points[0].size), points[-1].size

        def curve(size: int) -> float:
            # The start-up cost includes the smallest input's share of the growth, so take that off.
            if is_exponential:
                return power * size / most + math.log(-math.expm1(power * (least - size) / most))
            return power * math.log(size) + math.log1p(-((least / size) ** power))

        gaps = [math.log(self.over_start(point)) - curve(point.size) for point in points]
        weights = [
            1 / (MODEL_ERROR**2 + (self.noise.at(point.amount) / self.over_start(point)) ** 2)
            for point in points
        ]
        scale = sum(gap * weight for gap, weight in zip(gaps, weights, strict=True)) / sum(weights)
        error = sum((gap - scale) ** 2 * weight for gap, weight in zip(gaps, weights, strict=True))
        return Fit(power, error, lambda size: scale + curve(size))

    def fits(self, points: list[Point], is_exponential: bool = False) -> list[Fit]:
        """A fit for each candidate power, the best first."""
        fits = (self.fit(points, power, is_exponential) for power in POWERS)
        return sorted(fits, key=lambda fit: fit.error)


def read_shape(points: Sequence[Point], resource: Resource) -> Shape:
    rise = Rise.of(points, resource)
    if len(rise.points) < MIN_POINTS:
        return Shape.UNDECIDED
    exhausted = End.STOPPED if resource is Resource.TIME else End.RAN_OUT
    cut_short = [point for point in points if point.end is exhausted]
    if cut_short and cut_short[0].size < rise.points[-1].size:
        return Shape.UNDECIDED
    if rise.highest < MIN_RISE * rise.floor:
        if len(rise.points) < len(points):
            return Shape.UNDECIDED
        if rise.start < rise.noise.usual_start:
            return Shape.TOO_SMALL
        return Shape.CONSTANT if rise.highest < 2 * rise.floor else Shape.UNDECIDED
    window = rise.window()
    # A factorial passes from too fast to too slow within three sizes.
    is_abrupt = bool(cut_short and window) and cut_short[0].size - window[0].size == len(window)
    if len(window) < MIN_POINTS - is_abrupt:
        return Shape.UNDECIDED
    if rise.over_start(window[-1]) < MIN_RISE * rise.over_start(window[0]):
        return Shape.UNDECIDED
    shape, fit = best_shape(rise, window)
    # A run that was cut short must not have used far more than the curve allows.
    for point in cut_short[:1]:
        if fit.predict(point.size) < math.log(max(rise.floor, rise.over_start(point)) / 3):
            return Shape.UNDECIDED
    return shape


def best_shape(rise: Rise, window: list[Point]) -> tuple[Shape, Fit]:
    fits, freedom = rise.fits(window), len(window) - 2
    best, exponential = fits[0], rise.fits(window, is_exponential=True)[0]
    # Points that scatter more than expected widen the range of powers that may be true.
    scatter = max(1, best.error / freedom)
    likely = [fit.power for fit in fits if fit.error <= best.error + 4 * scatter]
    if best.power > EXPONENTIAL_POWER and min(likely) > STEEP_POWER:
        is_better = exponential.error + 2 < best.error or min(likely) > UNHEARD_OF_POWER
        # The cost of a search is jagged, but it rises so fast that this hardly matters.
        if is_better and exponential.error / freedom < (2 * WORST_MISFIT) ** 2:
            return Shape.EXPONENTIAL, exponential
    if scatter > WORST_MISFIT**2:
        return Shape.UNDECIDED, best
    if best.power > STEEP_POWER and min(likely) > BANDS[Shape.CUBIC][1]:
        return Shape.STEEP, best
    # A curve that is still bending at its end is on its way to a higher power.
    late = rise.fits(window[-3:])[0].power
    is_bending = exponential.error + 2 < best.error and best.power > BANDS[Shape.LINEAR][1]
    for shape, (low, high) in BANDS.items():
        is_within = all(low - BAND_MARGIN <= power <= high + BAND_MARGIN for power in likely)
        is_settled = low * 0.7 <= late <= high * 1.15 and not is_bending
        if low <= best.power <= high and is_within and is_settled:
            return shape, best
    return Shape.UNDECIDED, best
