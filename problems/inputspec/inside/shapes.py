"""Builds distinct values and graphs out of picks, without ever having to reject a pick."""

import math
from collections.abc import Iterator

from .api import possible_edges
from .picker import Picker


def distinct_values(picker: Picker, low: int, high: int) -> Iterator[int]:
    """Yields a range's values in picked order: low picks make it ascend, and high ones descend."""
    moved: dict[int, int] = {}
    while low <= high:
        place = picker.pick(low, high)
        yield moved.get(place, place)
        if place - low <= high - place:
            end, low = low, low + 1
        else:
            end, high = high, high - 1
        moved[place] = moved.pop(end, end)


def simple_graph(
    picker: Picker, name: str, n: int, m: int, connected: bool, directed: bool
) -> list[tuple[int, int]]:
    pairs: dict[tuple[int, int], None] = {}
    picker.turn_to(name)
    if connected:
        # Low picks make a star and high ones a path.
        pairs = {(picker.pick(0, vertex - 1), vertex): None for vertex in range(1, n)}
    picker.turn_to_order()
    if directed:
        pairs = {(v, u) if picker.pick(0, 1) else (u, v): None for u, v in pairs}
    numbers = distinct_values(picker, 0, possible_edges(n, directed) - 1)
    while len(pairs) < m:
        pairs[numbered_edge(next(numbers), n, directed)] = None
    edges = list(pairs)
    if connected:
        labels = list(distinct_values(picker, 0, n - 1))
        shuffled = (edges[at] for at in distinct_values(picker, 0, m - 1))
        edges = [(labels[u], labels[v]) for u, v in shuffled]
    return [
        (v + 1, u + 1) if not directed and picker.pick(0, 1) else (u + 1, v + 1) for u, v in edges
    ]


def numbered_edge(number: int, n: int, directed: bool) -> tuple[int, int]:
    if directed:
        u, v = divmod(number, n - 1)
        return u, v + (v >= u)
    v = (1 + math.isqrt(1 + 8 * number)) // 2
    return number - v * (v - 1) // 2, v
