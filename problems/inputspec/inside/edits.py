"""Proposes simpler versions of an input: first with less in it, then with lower values."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from .parts import ARRAY, GRAPH, GRID, LINE, PERMUTATION, STRING, Part, Signature
from .reductions import cuts, lower_values, without

Parts = list[Part]
# Makes the edited parts when it is called. It is lazy because most edits are passed over.
Edit = Callable[[], Parts]
# Where one value is: the indexes of its part, row and column.
Place = tuple[int, int, int]
# Leaves a stretch out of something that a number counts. A part that is gone becomes None.
Removal = Callable[[list[Part | None], range], None]

# Pairs of values are edited together only in an input with at most this many values.
PAIRED_VALUES = 12


def edit_groups(parts: Parts) -> Iterator[Iterator[Edit]]:
    """All edits of an input, in groups that each work on one thing, the boldest edit first."""
    counts = []
    for at, part in enumerate(parts):
        if part.kind == LINE:
            for column, value in enumerate(part.rows[0]):
                if value > 0 and (removals := counted_by(parts, at, value)):
                    counts.append((at, 0, column))
                    yield shorter(parts, counts[-1], removals)
        elif part.kind == STRING:
            yield shorter_string(parts, at)
    yield scaled(parts, set(counts))
    places = [*islice(places_in(parts), PAIRED_VALUES + 1)]
    if len(places) > PAIRED_VALUES:
        yield from (flattened(parts, signature) for signature in signatures_in(parts))
    for place in places_in(parts):
        yield lowered(parts, [place])
    if len(places) <= PAIRED_VALUES:
        for later, place in enumerate(places, 1):
            yield from (lowered(parts, [place, other]) for other in places[later:])


def signatures_in(parts: Parts) -> list[Signature]:
    return [*dict.fromkeys(part.signature for part in parts)]


def places_in(parts: Parts) -> Iterator[Place]:
    for at, part in enumerate(parts):
        for row, items in enumerate(part.rows):
            yield from ((at, row, column) for column in range(len(items)))


def value_at(parts: Parts, place: Place) -> int:
    return parts[place[0]].rows[place[1]][place[2]]


def with_values(parts: Parts, values: dict[Place, int]) -> Parts:
    edited = parts.copy()
    for at in {place[0] for place in values}:
        edited[at] = replace(parts[at], rows=[row.copy() for row in parts[at].rows])
    for (at, row, column), value in values.items():
        edited[at].rows[row][column] = value
    return edited


def counted_by(parts: Parts, at: int, count: int) -> list[Removal]:
    """A removal for each thing that the number `count` in part `at` may be counting.

    Only the parts before the next one with the same signature are considered.
    """
    removals: list[Removal] = []
    end = at + 1
    while end < len(parts) and parts[end].signature != parts[at].signature:
        part = parts[end]
        if part.kind in (ARRAY, STRING, GRID, PERMUTATION) and part.rows:
            removals += [partial(remove_columns, end)] * (len(part.rows[0]) == count)
        if part.kind in (GRID, GRAPH) and len(part.rows) == count:
            removals.append(partial(remove_rows, end))
        if part.vertices == count:
            removals.append(partial(remove_vertices, at, end))
        end += 1
    for signature, times in Counter(part.signature for part in parts[at + 1 : end]).items():
        if times == count:
            starts = [each for each in range(at + 1, end) if parts[each].signature == signature]
            return [*removals, partial(remove_passes, starts)]
    return removals


def remove_columns(at: int, parts: list[Part | None], cut: range) -> None:
    if part := parts[at]:
        parts[at] = replace(part, rows=[without(row, cut) for row in part.rows])


def remove_rows(at: int, parts: list[Part | None], cut: range) -> None:
    if part := parts[at]:
        parts[at] = replace(part, rows=without(part.rows, cut))


def remove_passes(starts: list[int], parts: list[Part | None], cut: range) -> None:
    """Removes passes of a loop. The last ones can stay, as the lowered count ignores them."""
    if cut.stop < len(starts):
        start, stop = starts[cut.start], starts[cut.stop]
        parts[start:stop] = [None] * (stop - start)


def remove_vertices(counted_at: int, at: int, parts: list[Part | None], cut: range) -> None:
    """Merges each cut vertex into a neighbour, so a tree stays a tree and a path a path."""
    graph, line = parts[at], parts[counted_at]
    if not (graph and line):
        return
    leaders = list(range(graph.vertices + 1))

    def leader(vertex: int) -> int:
        while leaders[vertex] != vertex:
            leaders[vertex] = vertex = leaders[leaders[vertex]]
        return vertex

    for u, v, *_ in graph.rows:
        for one, other in ((u, v), (v, u)):
            if leader(one) - 1 in cut:
                leaders[leader(one)] = leader(other)
                break
    edges: dict[frozenset[int], list[int]] = {}
    for u, v, *weight in graph.rows:
        ends = [leader(u), leader(v)]
        if ends[0] != ends[1] and ends[0] - 1 not in cut:
            ends = [end - len(cut) * (end > cut.stop) for end in ends]
            edges.setdefault(frozenset(ends), ends + weight)
    parts[at] = replace(graph, rows=[*edges.values()])
    # Update the edge count, which usually follows the vertex count. The first number is skipped, as
    # the two may be equal.
    row = line.rows[0].copy()
    if len(graph.rows) in row[1:]:
        row[row.index(len(graph.rows), 1)] = len(edges)
    parts[counted_at] = replace(line, rows=[row])


def shorter(parts: Parts, place: Place, removals: list[Removal]) -> Iterator[Edit]:
    count = value_at(parts, place)

    def edit(chosen: list[Removal], cut: range) -> Parts:
        edited: list[Part | None] = [*with_values(parts, {place: count - len(cut)})]
        for removal in chosen:
            removal(edited, cut)
        return [part for part in edited if part]

    # Equal lengths may be a coincidence, so each is also tried alone.
    choices = [removals, *([each] for each in removals[:3] if len(removals) > 1)]
    least = parts[place[0]].simplest(place[2])
    for cut in cuts(count):
        if count - len(cut) >= least:
            yield from (partial(edit, chosen, cut) for chosen in choices)


def shorter_string(parts: Parts, at: int) -> Iterator[Edit]:
    def edit(cut: range) -> Parts:
        shortened = replace(parts[at], rows=[without(row, cut)])
        return [*parts[:at], shortened, *parts[at + 1 :]]

    row = parts[at].rows[0]
    yield from (partial(edit, cut) for cut in cuts(len(row)))
    # Brackets and palindromes only lose characters in pairs.
    yield from (partial(edit, range(start, start + 2)) for start in range(len(row) - 1))


def scaled(parts: Parts, counts: set[Place]) -> Iterator[Edit]:
    """Edits that shrink all numbers at once, as a fault often depends only on order or ratios."""
    values = {
        place: value_at(parts, place)
        for place in places_in(parts)
        if place not in counts
        and parts[place[0]].kind in (LINE, ARRAY, GRAPH)
        and (parts[place[0]].kind != GRAPH or place[2] > 1)
    }
    sizes = sorted({0, *map(abs, values.values())})
    ranks = {size: rank for rank, size in enumerate(sizes)}

    def edit(change: Callable[[int], int]) -> Parts:
        changed = {at: change(abs(old)) * (-1 if old < 0 else 1) for at, old in values.items()}
        return with_values(parts, changed)

    yield partial(edit, ranks.__getitem__)
    for divisor in (*(10**power for power in range(len(str(sizes[-1])) - 1, 0, -1)), 3, 2):
        yield partial(edit, divisor.__rfloordiv__)
    for step in sizes[1:2]:
        yield partial(edit, lambda size, step=step: max(0, size - step + 1))  # type: ignore[misc]


def flattened(parts: Parts, signature: Signature) -> Iterator[Edit]:
    """Edits that set whole stretches to the simplest value, for when they cannot be left out."""
    places = [place for place in places_in(parts) if parts[place[0]].signature == signature]

    def edit(cut: range) -> Parts:
        chosen = places[cut.start : cut.stop]
        return with_values(parts, {at: parts[at[0]].simplest(at[2]) for at in chosen})

    yield from (partial(edit, cut) for cut in cuts(len(places)) if len(cut) > 1)


def lowered(parts: Parts, places: list[Place]) -> Iterator[Edit]:
    """Edits that lower the values at `places` by one amount, so that their differences stay."""
    first, value = places[0], value_at(parts, places[0])
    values = lower_values(value, parts[first[0]].simplest(first[2]))
    if len(places) > 1:
        values = iter(dict.fromkeys([*islice(values, 2), value // 2, value - 1]))
    elif value < 0:
        yield partial(with_values, parts, {first: -value})
    for lower in values:
        changed = {place: value_at(parts, place) + lower - value for place in places}
        yield partial(with_values, parts, changed)
