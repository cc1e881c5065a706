"""Splits an input into parts, one for each call that its spec makes.

Shrinking edits these parts.
"""

from dataclasses import dataclass, field
from typing import Any, BinaryIO

from .api import Edges, Fields, Span, Values, Where
from .parser import Reader

LINE, ARRAY, STRING, GRID, PERMUTATION, GRAPH = range(6)
# The kind of a call, and the name that it gives.
Signature = tuple[int, str]


@dataclass(frozen=True)
class Part:
    signature: Signature
    # Every item is a number: a word or a character is stored as its index among those allowed.
    # A grid has a row for each line and a graph one for each edge. Other kinds have one row.
    rows: list[list[int]]
    # The bounds of each column. The last stands for all further ones.
    spans: list[Span] = field(default_factory=list)
    vertices: int = 0

    @property
    def kind(self) -> int:
        return self.signature[0]

    def simplest(self, column: int) -> int:
        return nearest(0, self.spans[min(column, len(self.spans) - 1)])


def nearest(value: int, span: Span) -> int:
    return min(max(value, span[0]), span[1])


def span_of(choices: Any) -> Span:
    return choices if isinstance(choices, tuple) else (0, len(choices) - 1)


def line_signature(fields: Fields) -> Signature:
    return LINE, " ".join(fields)


class Splitter(Reader):
    def __init__(self, source: BinaryIO) -> None:
        super().__init__(source)
        self.parts: list[Part] = []

    def line(self, fields: Fields, where: Where) -> Values:
        values = super().line(fields, where)
        row = [
            allowed.index(str(value)) if isinstance(allowed, list) else int(value)
            for allowed, value in zip(fields.values(), values.values(), strict=True)
        ]
        self.parts.append(Part(line_signature(fields), [row], [*map(span_of, fields.values())]))
        return values

    def array(
        self, name: str, count: int, span: Span, distinct: bool, ascending: bool
    ) -> list[int]:
        values = super().array(name, count, span, distinct, ascending)
        self.parts.append(Part((ARRAY, name), [values.copy()], [span]))
        return values

    def string(self, name: str, lengths: Span, alphabet: str) -> str:
        text = super().string(name, lengths, alphabet)
        self.add_text((STRING, name), [text], alphabet)
        return text

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        grid = super().grid(name, rows, columns, alphabet)
        self.add_text((GRID, name), grid, alphabet)
        return grid

    def permutation(self, name: str, n: int) -> list[int]:
        values = super().permutation(name, n)
        self.parts.append(Part((PERMUTATION, name), [values.copy()], [(1, n)]))
        return values

    def graph(
        self, name: str, n: int, m: int, connected: bool, directed: bool, weights: Span | None
    ) -> Edges:
        edges = super().graph(name, n, m, connected, directed, weights)
        spans = [(1, n), (1, n), *filter(None, [weights])]
        self.parts.append(Part((GRAPH, name), [*map(list, edges)], spans, vertices=n))
        return edges

    def add_text(self, signature: Signature, lines: list[str], alphabet: str) -> None:
        rows = [[*map(alphabet.index, line)] for line in lines]
        self.parts.append(Part(signature, rows, [span_of(alphabet)]))
