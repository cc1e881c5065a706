"""Writes out parts that were edited, fitting each to what the spec now asks for.

So lowering a count cuts off what it counts, and lowering a bound pulls in what it bounds.
"""

from .api import Edges, Fields, Mode, Span, Values, Where
from .parts import (
    ARRAY,
    GRAPH,
    GRID,
    PERMUTATION,
    STRING,
    Part,
    Signature,
    line_signature,
    nearest,
    span_of,
)
from .stops import TooLarge, Unmet


class Mender(Mode):
    """Writes edited parts as an input. That may still break the spec, so validate it before use."""

    def __init__(self, parts: list[Part], room_bytes: int) -> None:
        super().__init__()
        self.waiting = iter(parts)
        self.room_bytes = room_bytes

    def line(self, fields: Fields, where: Where) -> Values:
        values: Values = {}
        row = self.take(line_signature(fields))[0]
        for (name, allowed), item in zip(fields.items(), row, strict=True):
            item = nearest(item, span_of(allowed))
            values[name] = allowed[item] if isinstance(allowed, list) else item
        if where and not where(**values):
            raise Unmet
        self.write(" ".join(map(str, values.values())))
        return values

    def array(
        self, name: str, count: int, span: Span, distinct: bool, ascending: bool
    ) -> list[int]:
        values = self.fitted(self.take((ARRAY, name))[0], count, span)
        if ascending:
            values.sort()
        self.write(" ".join(map(str, values)))
        return values

    def string(self, name: str, lengths: Span, alphabet: str) -> str:
        row = self.take((STRING, name))[0]
        return self.text(row, nearest(len(row), lengths), alphabet)

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        kept = self.take((GRID, name))
        return [
            self.text(kept[at] if at < len(kept) else [], columns, alphabet) for at in range(rows)
        ]

    def permutation(self, name: str, n: int) -> list[int]:
        kept = self.take((PERMUTATION, name))[0][:n]
        ranks = {value: rank for rank, value in enumerate(sorted(kept), 1)}
        values = [ranks[value] for value in kept]
        self.write(" ".join(map(str, values)))
        return values

    def graph(
        self, name: str, n: int, m: int, connected: bool, directed: bool, weights: Span | None
    ) -> Edges:
        edges: Edges = [
            (u, v, *(nearest(weight, weights) for weight in rest if weights))
            for u, v, *rest in self.take((GRAPH, name))
            if max(u, v) <= n
        ][:m]
        for edge in edges:
            self.write(" ".join(map(str, edge)))
        return edges

    def refuse(self, message: str) -> Unmet:
        return Unmet(message)

    def take(self, signature: Signature) -> list[list[int]]:
        """The rows of the next such part, skipping parts that a lower count has left unwanted."""
        for part in self.waiting:
            if part.signature == signature:
                return part.rows
        raise Unmet

    def fitted(self, row: list[int], count: int, span: Span) -> list[int]:
        if count > self.room_bytes:
            raise TooLarge
        return [nearest(item, span) for item in row[:count] + [0] * (count - len(row))]

    def text(self, row: list[int], length: int, alphabet: str) -> str:
        text = "".join(alphabet[at] for at in self.fitted(row, length, span_of(alphabet)))
        self.write(text)
        return text

    def write(self, line: str) -> None:
        self.content += f"{line}\n".encode()
        if len(self.content) > self.room_bytes:
            raise TooLarge
