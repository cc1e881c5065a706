"""Draws inputs for a guided search: changed copies of those that did something new, and new ones.

A copy is drawn like any input, with its parent's values for picks, so it always meets the spec.
"""

import io
import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import BinaryIO

from .api import Describe, Edges, Fields, Span, Test, Values, Where
from .batch import Batch
from .bounds import length_of, weight_in
from .generator import Drawer
from .leanings import ANY_MIX, SMALL_MIX, any_magnitude, few_values, small, tiny
from .main import send_input
from .mutations import Constants, Mutator, Rows, round_number
from .parser import Reader
from .parts import span_of
from .picker import Picker, Plan
from .plans import SMALLEST
from .protocol import MAX_INPUT_BYTES
from .stops import Invalid, TooLarge, Unmet

# Most inputs are short, since short ones run faster and a slip seldom needs a long one.
EXTRA_BYTES = (60, 60, 200, 200, 200, 1500)
SHARE_OF_COPIES = 0.6
WORK, ATTEMPTS_PER_INPUT = 600_000, 3


class Parent(Reader):
    """An input's values, by variable."""

    def __init__(self, describe: Describe, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        self.size = len(content)
        self.rows: Rows = {}
        self.spans: dict[str, Span] = {}
        self.alphabets: dict[str, str] = {}
        self.graphs: dict[tuple[object, ...], Edges] = {}
        describe(Test(self))

    def note(self, name: str, row: list[int], span: Span) -> None:
        self.rows.setdefault(name, []).append(row)
        self.spans[name] = span

    def note_text(self, name: str, text: str, alphabet: str) -> None:
        self.note(name, [*map(alphabet.index, text)], span_of(alphabet))
        self.alphabets[name] = alphabet

    def line(self, fields: Fields, where: Where) -> Values:
        values = super().line(fields, where)
        for name, allowed in fields.items():
            value = allowed.index(str(values[name])) if isinstance(allowed, list) else values[name]
            self.note(name, [int(value)], span_of(allowed))
        return values

    def integers(self, name: str, count: int, span: Span, distinct: bool) -> list[int]:
        values = super().integers(name, count, span, distinct)
        self.note(name, values.copy(), span)
        return values

    def string(self, name: str, lengths: Span, alphabet: str) -> str:
        text = super().string(name, lengths, alphabet)
        self.note(length_of(name), [len(text)], lengths)
        self.note_text(name, text, alphabet)
        return text

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        grid = super().grid(name, rows, columns, alphabet)
        self.note_text(name, "".join(grid), alphabet)
        return grid

    def graph(
        self, name: str, n: int, m: int, connected: bool, directed: bool, weights: Span | None
    ) -> Edges:
        edges = super().graph(name, n, m, connected, directed, weights)
        self.graphs[name, n, m, connected, directed] = [edge[:2] for edge in edges]
        if weights:
            self.note(weight_in(name), [edge[2] for edge in edges], weights)
        return edges


class CopyingPicker(Picker):
    """Picks the given values while they last, and then goes on at their pace or at random."""

    def __init__(self, random: Random, plan: Plan, rows: Rows) -> None:
        super().__init__(random, plan, 0)
        self.rows = rows
        self.visits: dict[str, int] = {}
        self.row: list[int] = []
        self.waiting: Iterator[int] = iter(())
        self.step = random.choice((None, None, 0, 1))

    def turn_to(self, variable: str, retries: int = 0) -> None:
        super().turn_to(variable, retries)
        visit = self.visits[variable] = self.visits.get(variable, -1) + (retries == 0)
        rows = self.rows.get(variable, [])
        if visit >= len(rows) > 0 and self.step is not None:
            before = rows[-2] if len(rows) > 1 else rows[-1]
            gap = rows[-1][0] - before[0] if rows[-1] and before else 0
            rows.append([value + gap * self.step for value in rows[-1]])
        is_kept = visit < len(rows) and (
            not retries or (retries < 6 and self.random.random() < 0.5)
        )
        self.row = rows[visit] if is_kept else []
        self.waiting = self.continued(self.row)

    def continued(self, row: list[int]) -> Iterator[int]:
        yield from row
        value = row[-1] if row else 0
        while row and self.step is not None:
            yield (value := value + self.step)

    def turn_to_order(self) -> None:
        super().turn_to_order()
        self.waiting = iter(())

    def pick(self, low: int, high: int) -> int:
        value = next(self.waiting, None)
        return super().pick(low, high) if value is None else min(max(value, low), high)


class CopyingDrawer(Drawer):
    picker: CopyingPicker

    def __init__(self, picker: CopyingPicker, room_bytes: int, parent: Parent) -> None:
        super().__init__(picker, room_bytes)
        self.parent = parent

    def distinct(self, count: int, span: Span) -> list[int]:
        row = self.picker.row[:count]
        is_fit = len({each for each in row if span[0] <= each <= span[1]}) == count
        return row if is_fit else super().distinct(count, span)

    def pairs(self, name: str, n: int, m: int, connected: bool, directed: bool) -> Edges:
        kept = self.parent.graphs.get((name, n, m, connected, directed))
        if kept and self.picker.random.random() < 0.7:
            return kept.copy()
        return super().pairs(name, n, m, connected, directed)


def vary(describe: Describe, source: BinaryIO, out: BinaryIO, seed: str, count: str) -> None:
    order = json.load(source)
    batch = Batch(describe, f"vary {seed}", int(count), partial(send_input, out))
    random, constants = batch.random, Constants(sorted(order["numbers"]), order["words"])
    least, parents = len(batch.draw(SMALLEST, MAX_INPUT_BYTES).content), []
    for text in order["parents"]:
        with suppress(Invalid):
            parents.append(Parent(describe, text.encode("latin-1")))
    special = (constants.leaning, constants.leaning, round_number, any_magnitude)
    mixes = (SMALL_MIX, ANY_MIX, (tiny, small, *special), (tiny, tiny, small, small, *special))
    for _ in range(ATTEMPTS_PER_INPUT * batch.count):
        if not batch.missing or batch.work > WORK:
            return
        plan = Plan(random.choice((*mixes, (small, few_values(random)))))
        room = 2 * least + random.choice(EXTRA_BYTES)
        if parents and random.random() < SHARE_OF_COPIES:
            parent = random.choice(parents)
            rows = {name: [row.copy() for row in rows] for name, rows in parent.rows.items()}
            mutator = Mutator(random, constants, rows, parent.spans, parent.alphabets)
            for _ in range(random.choice((1, 1, 1, 2, 2, 3, 5))):
                mutator.mutate()
            picker = CopyingPicker(random, plan, rows)
            drawer: Drawer = CopyingDrawer(picker, room + parent.size, parent)
        else:
            drawer = Drawer(Picker(random, plan, 0), room)
        with suppress(Unmet, TooLarge):
            describe(Test(drawer))
            batch.keep(f"varied-{len(batch.digests)}", drawer)
        batch.work += drawer.work
