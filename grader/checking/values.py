"""Compares the value of a call with its answer, as Python's == would, from the text of both.

The solution wrote its text, so that is parsed with no recursion, no hashing of its numbers and no
more parts than the answer has.
"""

import builtins
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from os.path import commonprefix
from typing import BinaryIO

from grader.checking.value_parser import MAPPED, Node, Unreadable, key_of, parse

RAISES = re.compile(r"\s*raises\s+([\w.]+(?: < \w+)*)\s*")
# A wrong value is still parsed this far past the answer's size, to find the first difference.
SPARE_NODES = 10_000
Span = tuple[int, int]


@dataclass(frozen=True)
class ValueChecker:
    # They apply where the answer is a float. Whole numbers are exact.
    relative_tolerance: float = 1e-9
    absolute_tolerance: float = 1e-12

    def accepts(self, output: BinaryIO, answer: BinaryIO) -> bool:
        output.seek(0)
        answer.seek(0)
        given, wanted = (each.read().decode(errors="replace") for each in (output, answer))
        return self.difference(given, wanted) is None

    def difference(self, given: str, wanted: str) -> tuple[Span, Span] | None:
        """Where the two texts first differ in meaning, or None if they stand for equal values."""
        whole = (0, len(given.rstrip())), (0, len(wanted.rstrip()))
        if not given.strip():
            return whole
        if given == wanted:
            return None
        if expected := RAISES.fullmatch(wanted):
            return None if exception_in(expected) in exceptions_in(given) else whole
        try:
            theirs, count = parse(wanted)
            ours, _ = parse(given, count + SPARE_NODES)
            return self.first_difference(ours, theirs, given, wanted)
        except Unreadable:
            return whole if RAISES.match(given) else rest_of(*whole, given, wanted)

    def first_difference(
        self, ours: Node, theirs: Node, given: str, wanted: str
    ) -> tuple[Span, Span] | None:
        pending: list[Iterator[tuple[Node, Node]]] = [iter([(ours, theirs)])]
        while pending:
            for one, other in pending[-1]:
                if one.kind != other.kind:
                    return one.span, other.span
                if one.parts is not None:
                    pending.append(pairs_in(one, other))
                    break
                if not self.is_equal(one.value, other.value):
                    is_text = isinstance(one.value, str) and isinstance(other.value, str)
                    spans = one.span, other.span
                    return rest_of(*spans, given, wanted) if is_text else spans
            else:
                pending.pop()
        return None

    def is_equal(self, given: object, wanted: object) -> bool:
        if given == wanted:
            return True
        if not isinstance(wanted, float | complex) or isinstance(given, str | bytes | None):
            return False
        try:
            ours, theirs = complex(given), complex(wanted)  # type: ignore[call-overload]
        except OverflowError:
            return False
        return self.is_close(ours.real, theirs.real) and self.is_close(ours.imag, theirs.imag)

    def is_close(self, given: float, wanted: float) -> bool:
        return (math.isnan(given) and math.isnan(wanted)) or math.isclose(
            given, wanted, rel_tol=self.relative_tolerance, abs_tol=self.absolute_tolerance
        )


def pairs_in(ours: Node, theirs: Node) -> Iterator[tuple[Node, Node]]:
    """The parts to compare. One that has no counterpart is set against the closing bracket."""
    assert ours.parts is not None and theirs.parts is not None
    if ours.kind in ("list", "tuple"):
        for one, other in zip_longest(ours.parts, theirs.parts):
            yield one or ours.end(), other or theirs.end()
        return
    step = 2 if ours.kind.startswith(MAPPED) else 1
    given, wanted = (
        {key_of(parts[at]): (parts[at], parts[at + step - 1]) for at in range(0, len(parts), step)}
        for parts in (ours.parts, theirs.parts)
    )
    for key, (name, value) in wanted.items():
        yield (given[key][1], value) if key in given else (ours.end(), name)
    for key in given.keys() - wanted.keys():
        yield given[key][0], theirs.end()


def rest_of(ours: Span, theirs: Span, given: str, wanted: str) -> tuple[Span, Span]:
    """The two spans from the first character at which they differ."""
    same = len(commonprefix([given[slice(*ours)], wanted[slice(*theirs)]]))  # noqa: RUF071
    return (ours[0] + same, ours[1]), (theirs[0] + same, theirs[1])


def exception_in(expected: re.Match[str]) -> str:
    return expected[1].partition(" ")[0].rpartition(".")[2]


def exceptions_in(outcome: str) -> set[str]:
    """The name of the exception that was raised, and of each class that it derives from."""
    raised = RAISES.fullmatch(outcome)
    names = set(raised[1].split(" < ")) if raised else set()
    for name in list(names):
        if isinstance(kind := getattr(builtins, name, None), type):
            names.update(each.__name__ for each in kind.__mro__)
    return names


def fault_in_answer(text: str) -> str:
    """Why no solution could be fairly compared with this answer, or ""."""
    if RAISES.fullmatch(text):
        return ""
    if text.lstrip().startswith("raises"):
        return "is not understood: write just the exception's name, as in raises ValueError"
    try:
        pending = [parse(text)[0]]
    except Unreadable as reason:
        return f"is not a Python value: {reason}"
    for node in pending:
        if node.kind == "opaque" and not str(node.value).startswith("<cycle"):
            return f"holds {node.value}, which cannot be compared; end the call in a plain value"
        pending += node.parts or ()
    return ""
