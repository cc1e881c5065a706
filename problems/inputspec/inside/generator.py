"""Runs a spec to make up one input."""

from itertools import islice

from .api import Edges, Fields, Mode, Span, Values, Where
from .bounds import length_of, weight_in
from .picker import Picker
from .shapes import distinct_values, simple_graph
from .stops import TooLarge, Unmet

LINE_ATTEMPTS = 2000
# A line, kept or not, takes about as long to draw as this many bytes of an array.
LINE_WORK = 80


class Drawer(Mode):
    def __init__(self, picker: Picker, room_bytes: int) -> None:
        super().__init__()
        self.picker = picker
        self.room_bytes = room_bytes
        self.retries = 0

    @property
    def work(self) -> int:
        """A measure of the time spent that is the same on every run."""
        return len(self.content) + (self.content.count(b"\n") + self.retries) * LINE_WORK

    def line(self, fields: Fields, where: Where) -> Values:
        picker = self.picker
        values: Values = {}
        for retries in range(LINE_ATTEMPTS):
            for name, field in fields.items():
                picker.turn_to(name, retries)
                if isinstance(field, list):
                    values[name] = field[picker.pick(0, len(field) - 1)]
                else:
                    values[name] = picker.pick(field[0], field[1])
            if where is None or where(**values):
                break
            self.retries += 1
        else:
            raise Unmet(f"the where condition on {', '.join(fields)}")
        for name, field in fields.items():
            value = values[name]
            if isinstance(field, tuple) and isinstance(value, int):
                self.bounds.note(name, field[0], field[1], value, value)
        self.write(" ".join(map(str, values.values())))
        return values

    def array(
        self, name: str, count: int, span: Span, distinct: bool, ascending: bool
    ) -> list[int]:
        values = self.integers(name, count, span, distinct)
        if ascending:
            values.sort()
        if values:
            self.bounds.note(name, *span, min(values), max(values))
        self.write(" ".join(map(str, values)))
        return values

    def string(self, name: str, lengths: Span, alphabet: str) -> str:
        self.picker.turn_to(length_of(name))
        length = self.picker.pick(*lengths)
        self.bounds.note(length_of(name), *lengths, length, length)
        return self.grid(name, 1, length, alphabet)[0]

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        self.need(rows * (columns + 1))
        self.picker.turn_to(name)
        pick, last = self.picker.pick, len(alphabet) - 1
        grid = ["".join([alphabet[pick(0, last)] for _ in range(columns)]) for _ in range(rows)]
        for row in grid:
            self.write(row)
        return grid

    def permutation(self, name: str, n: int) -> list[int]:
        values = self.integers(name, n, (1, n), distinct=True)
        self.write(" ".join(map(str, values)))
        return values

    def graph(
        self, name: str, n: int, m: int, connected: bool, directed: bool, weights: Span | None
    ) -> Edges:
        self.need(m * len("1 2\n"))
        edges = self.pairs(name, n, m, connected, directed)
        if weights and edges:
            drawn = self.integers(weight_in(name), m, weights, distinct=False)
            self.bounds.note(weight_in(name), *weights, min(drawn), max(drawn))
            edges = [(*edge, weight) for edge, weight in zip(edges, drawn, strict=True)]
        for edge in edges:
            self.write(" ".join(map(str, edge)))
        return edges

    def refuse(self, message: str) -> Unmet:
        return Unmet(message)

    def integers(self, variable: str, count: int, span: Span, distinct: bool) -> list[int]:
        self.need(count * len("1 "))
        self.picker.turn_to(variable)
        pick, (low, high) = self.picker.pick, span
        if distinct and count:
            return self.distinct(count, span)
        return [pick(low, high) for _ in range(count)]

    def distinct(self, count: int, span: Span) -> list[int]:
        return list(islice(distinct_values(self.picker, *span), count))

    def pairs(self, name: str, n: int, m: int, connected: bool, directed: bool) -> Edges:
        return list(simple_graph(self.picker, name, n, m, connected, directed))

    def need(self, size: int) -> None:
        if len(self.content) + size > self.room_bytes:
            raise TooLarge

    def write(self, line: str) -> None:
        self.content += f"{line}\n".encode()
        if len(self.content) > self.room_bytes:
            raise TooLarge
