"""The order in which to try shorter sequences and smaller numbers: the boldest step first."""

from collections.abc import Iterator
from typing import TypeVar

Item = TypeVar("Item")
# Below this, every smaller number is tried.
SMALL_NUMBER = 10


def cuts(length: int) -> Iterator[range]:
    """Stretches to leave out: all, all but one end, then halves, quarters and so on."""
    if length:
        yield from (range(length), range(1, length), range(length - 1))
    size = length // 2
    while size:
        for end in range(length, 0, -size):
            yield range(max(0, end - size), end)
        size //= 2


def without(items: list[Item], cut: range) -> list[Item]:
    return items[: cut.start] + items[cut.stop :]


def lower_values(value: int, simplest: int) -> Iterator[int]:
    """Simpler values to try, going from `simplest` towards `value`.

    First come the nearest few to `simplest`, then round numbers, then steps that halve the gap.
    """
    sign, gap = (1 if value > simplest else -1), abs(value - simplest)
    steps = [*range(min(gap, SMALL_NUMBER))]
    steps += (10**power - sign * simplest for power in range(1, len(str(abs(value)))))
    steps += (gap - (gap >> shift) for shift in range(1, gap.bit_length()))
    for step in dict.fromkeys([*steps, gap - 2]):
        if 0 <= step < gap:
            yield simplest + sign * step
