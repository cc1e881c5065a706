"""Leanings: ways to pick a number between two bounds, such as the lowest, tiny or uniform."""

from collections.abc import Callable
from random import Random

Leaning = Callable[[Random, int, int], int]
# For ranges up to this size a float is precise enough to pick with, and several times faster.
FLOAT_SPAN = 1 << 32


def lowest(random: Random, low: int, high: int) -> int:
    return low


def highest(random: Random, low: int, high: int) -> int:
    return high


def uniform(random: Random, low: int, high: int) -> int:
    span = high - low + 1
    return low + (int(random.random() * span) if span < FLOAT_SPAN else random.randrange(span))


def near_lowest(random: Random, low: int, high: int) -> int:
    return uniform(random, low, min(high, low + 2))


def near_highest(random: Random, low: int, high: int) -> int:
    return uniform(random, max(low, high - 2), high)


def boundary(random: Random, low: int, high: int) -> int:
    values = [low, min(low + 1, high), max(high - 1, low), high]
    if low < 0 < high:
        values += (-1, 0, 1)
    return random.choice(values)


def near_zero(random: Random, low: int, high: int, reach: int) -> int:
    centre = min(max(low, 0), high)
    return uniform(random, max(low, centre - reach), min(high, centre + reach))


def tiny(random: Random, low: int, high: int) -> int:
    return near_zero(random, low, high, 3)


def small(random: Random, low: int, high: int) -> int:
    return near_zero(random, low, high, 10)


def any_magnitude(random: Random, low: int, high: int) -> int:
    return near_zero(random, low, high, 1 << uniform(random, 0, (high - low).bit_length()))


def few_values(random: Random) -> Leaning:
    """A leaning that keeps to two or three values of a range, so that large values repeat too."""
    places = [random.getrandbits(64) for _ in range(random.choice((2, 3)))]
    return lambda random, low, high: low + random.choice(places) % (high - low + 1)


def once(first: Leaning, afterwards: Leaning) -> Leaning:
    pending = [first]
    return lambda random, low, high: (pending.pop() if pending else afterwards)(random, low, high)


EXTREMES = (lowest, highest, near_lowest, near_highest)
EASED: dict[Leaning, Leaning] = {lowest: near_lowest, highest: near_highest}
BOUNDARY_MIX = (boundary, boundary, boundary, lowest, highest, near_highest, uniform)
SMALL_MIX = (tiny, small, small)
ANY_MIX = (lowest, highest, boundary, boundary, tiny, tiny, small, small, any_magnitude, uniform)
# Conditions mostly cap a sum or a product, so low values are the likeliest to meet them.
RESCUE_MIX = (lowest, lowest, highest, boundary, tiny, small, any_magnitude, uniform, uniform)
