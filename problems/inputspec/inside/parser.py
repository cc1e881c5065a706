"""Runs a spec over an existing input, and stops at the first thing that is wrong with it."""

import re
from typing import BinaryIO

from .api import Edges, Fields, Mode, Span, Values, Where
from .bounds import length_of, weight_in
from .stops import Invalid

# Python refuses to convert much longer numbers.
INTEGER = re.compile(rb"0|-?[1-9][0-9]{0,3999}")
QUOTED_CHARACTERS = 30


class Reader(Mode):
    def __init__(self, source: BinaryIO) -> None:
        super().__init__()
        self.source = source
        self.number = 0

    def line(self, fields: Fields, where: Where) -> Values:
        values: Values = {}
        tokens = self.tokens(len(fields), " ".join(fields))
        for (name, field), token in zip(fields.items(), tokens, strict=True):
            if isinstance(field, list):
                word = values[name] = token.decode(errors="surrogateescape")
                if word not in field:
                    raise self.refuse(f"{name} = {quoted(word)} is not one of {', '.join(field)}")
            else:
                value = values[name] = self.integer(name, token, field)
                self.bounds.note(name, field[0], field[1], value, value)
        if where and not where(**values):
            shown = ", ".join(f"{name} = {value}" for name, value in values.items())
            raise self.refuse(f"{shown} breaks the line's where condition")
        return values

    def array(
        self, name: str, count: int, span: Span, distinct: bool, ascending: bool
    ) -> list[int]:
        values = self.integers(name, count, span, distinct)
        if ascending and values != sorted(values):
            at = next(at for at in range(1, count) if values[at] < values[at - 1])
            raise self.refuse(
                f"{name}[{at + 1}] = {values[at]} is below {name}[{at}] = {values[at - 1]}, "
                f"but {name} must be ascending"
            )
        if values:
            self.bounds.note(name, *span, min(values), max(values))
        return values

    def string(self, name: str, lengths: Span, alphabet: str) -> str:
        text = self.text(name, alphabet, may_be_empty=lengths[0] == 0)
        self.check(length_of(name), len(text), lengths)
        self.bounds.note(length_of(name), *lengths, len(text), len(text))
        return text

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        grid = []
        for number in range(1, rows + 1):
            label = f"row {number} of {name}"
            grid.append(row := self.text(label, alphabet, may_be_empty=columns == 0))
            if len(row) != columns:
                raise self.refuse(f"{label} has length {len(row)} instead of {columns}")
        return grid

    def permutation(self, name: str, n: int) -> list[int]:
        return self.integers(name, n, (1, n), distinct=True)

    def graph(
        self, name: str, n: int, m: int, connected: bool, directed: bool, weights: Span | None
    ) -> Edges:
        edges: Edges = []
        lines: dict[tuple[int, int], int] = {}
        label, vertex, weight_name = f"an edge of {name}", f"a vertex of {name}", weight_in(name)
        for _ in range(m):
            tokens = self.tokens(3 if weights else 2, label)
            u, v = self.integer(vertex, tokens[0], (1, n)), self.integer(vertex, tokens[1], (1, n))
            if u == v:
                raise self.refuse(f"the edge {u} {v} of {name} is a loop")
            first = lines.setdefault((u, v) if directed or u < v else (v, u), self.number)
            if first != self.number:
                raise self.refuse(f"the edge {u} {v} of {name} repeats the one on line {first}")
            if weights:
                weight = self.integer(weight_name, tokens[2], weights)
                self.bounds.note(weight_name, *weights, weight, weight)
                edges.append((u, v, weight))
            else:
                edges.append((u, v))
        if connected and (apart := first_apart(n, edges)):
            raise self.refuse(f"{name} is not connected: nothing joins vertices 1 and {apart}")
        return edges

    def refuse(self, message: str) -> Invalid:
        return Invalid(f"line {max(self.number, 1)}: {message}")

    def finish(self) -> None:
        for line in self.source:
            self.number += 1
            if extra := line.strip():
                raise self.refuse(f"the input should have ended, but goes on with {quoted(extra)}")

    def next_line(self, label: str, may_be_empty: bool) -> bytes:
        self.number += 1
        line = self.source.readline()
        if not line and not may_be_empty:
            raise self.refuse(f"the input ends where {label} should be")
        return line

    def tokens(self, count: int, label: str) -> list[bytes]:
        # The limit keeps a huge line that should be short from filling the memory.
        tokens = self.next_line(label, count == 0).split(None, min(count, 1 << 31))
        if len(tokens) != count:
            found = f"also {quoted(tokens[-1].strip())}" if len(tokens) > count else len(tokens)
            plural = "" if count == 1 else "s"
            raise self.refuse(f"expected {count} value{plural} ({label}), but found {found}")
        return tokens

    def text(self, label: str, alphabet: str, may_be_empty: bool) -> str:
        line = self.next_line(label, may_be_empty).removesuffix(b"\n")
        text = line.decode(errors="surrogateescape")
        if rest := text.lstrip(alphabet):
            raise self.refuse(
                f"character {len(text) - len(rest) + 1} of {label} is {quoted(rest[0])}, "
                f"which is not in {quoted(alphabet)}"
            )
        return text

    def integers(self, name: str, count: int, span: Span, distinct: bool) -> list[int]:
        tokens = self.tokens(count, name)
        values = list(map(int, tokens)) if all(map(INTEGER.fullmatch, tokens)) else None
        if values is None or (values and (min(values) < span[0] or max(values) > span[1])):
            # One at a time is slower, but names the culprit.
            values = [self.integer(f"{name}[{at}]", t, span) for at, t in enumerate(tokens, 1)]
        if distinct and len(set(values)) < count:
            places: dict[int, int] = {}
            for at, value in enumerate(values, 1):
                if places.setdefault(value, at) != at:
                    raise self.refuse(f"{name}[{at}] = {value} repeats {name}[{places[value]}]")
        return values

    def integer(self, label: str, token: bytes, span: Span) -> int:
        if not INTEGER.fullmatch(token):
            raise self.refuse(f"{label} = {quoted(token)} is not a plain integer")
        value = int(token)
        self.check(label, value, span)
        return value

    def check(self, label: str, value: int, span: Span) -> None:
        if value < span[0]:
            raise self.refuse(f"{label} = {cut(str(value))} is below its lower bound {span[0]}")
        if value > span[1]:
            raise self.refuse(f"{label} = {cut(str(value))} is above its upper bound {span[1]}")


def first_apart(n: int, edges: Edges) -> int | None:
    """The first vertex that is not joined to vertex 1, whichever way the edges point."""
    leaders = list(range(n + 1))

    def leader(vertex: int) -> int:
        while leaders[vertex] != vertex:
            leaders[vertex] = leaders[leaders[vertex]]
            vertex = leaders[vertex]
        return vertex

    for edge in edges:
        leaders[leader(edge[0])] = leader(edge[1])
    return next((vertex for vertex in range(2, n + 1) if leader(vertex) != leader(1)), None)


def cut(text: str) -> str:
    return text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}…"


def quoted(text: str | bytes) -> str:
    return repr(cut(text.decode(errors="replace") if isinstance(text, bytes) else text))
