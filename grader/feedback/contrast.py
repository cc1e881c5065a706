"""Finds the first place where an output parts from its answer, and cuts out what is around it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat, zip_longest
from typing import BinaryIO

from grader.checking.comparisons import ByLineChecker, LayoutChecker, TokenChecker
from grader.checking.values import ValueChecker
from grader.tasks import Checker

COMPARED_BYTES = 32 << 20
# Only numbers within a tolerance or odd spacing keep the search going, a token at a time.
COMPARED_TOKENS = 200_000
LINES_BEFORE, BYTES_BEFORE = 3, 60
SHOWN_LINES, SHOWN_BYTES, MARKED_BYTES = 200, 4000, 80
TOKEN = re.compile(rb"\S+")
TOKEN_OR_SPACE = re.compile(rb"\S+|\s")
TOKEN_OR_LINE_END = re.compile(rb"\S+|(?<=\S)[^\S\n]*+\n\s*+(?=\S)")
Span = tuple[int, int]


@dataclass(frozen=True)
class Excerpt:
    before: str = ""
    marked: str = ""
    after: str = ""
    # With nothing marked, the mark stands where the text ends too early.
    has_mark: bool = False
    # The line that the mark is on.
    line: int = 1
    is_cut_before: bool = False
    is_cut_after: bool = False

    @property
    def text(self) -> str:
        return self.before + self.marked + self.after

    @property
    def is_cut(self) -> bool:
        return self.is_cut_before or self.is_cut_after


def start_of(file: BinaryIO) -> Excerpt:
    file.seek(0)
    return excerpt(file.read(SHOWN_BYTES + 1), None)


def contrast(output: BinaryIO, answer: BinaryIO, checker: Checker) -> tuple[Excerpt, Excerpt]:
    """Excerpts of the output and the answer, each marked at their first difference.

    Nothing is marked if the checker accepts other outputs than the answer.
    """
    if not isinstance(checker, TokenChecker | ByLineChecker | LayoutChecker | ValueChecker):
        return start_of(output), start_of(answer)
    output.seek(0)
    answer.seek(0)
    ours, theirs = output.read(COMPARED_BYTES), answer.read(COMPARED_BYTES)
    if isinstance(checker, ValueChecker):
        marks = first_unequal(ours, theirs, checker)
    elif isinstance(checker, LayoutChecker):
        marks = first_misplaced(ours, theirs)
    else:
        marks = first_difference(ours, theirs, checker)
    given, wanted = marks or (None, None)
    return excerpt(ours, given), excerpt(theirs, wanted)


def first_difference(
    ours: bytes, theirs: bytes, checker: TokenChecker | ByLineChecker
) -> tuple[Span, Span] | None:
    rule = checker.tokens if isinstance(checker, ByLineChecker) else checker
    pattern = TOKEN if rule is checker else TOKEN_OR_LINE_END
    pattern = TOKEN_OR_SPACE if rule.space_change_sensitive else pattern
    # From the start of the last token that the two surely share.
    shared = ours[: shared_length(ours, theirs)].rstrip()
    start = max(shared.rfind(space) for space in (b" ", b"\n", b"\t")) + 1
    pairs = zip(spans(pattern, ours, start), spans(pattern, theirs, start), strict=False)
    for _, (one, other) in zip(range(COMPARED_TOKENS), pairs, strict=False):
        given, wanted = ours[slice(*one)], theirs[slice(*other)]
        if not (given or wanted):
            break
        if given != wanted and not (
            given and wanted and rule.accepts(io.BytesIO(given), io.BytesIO(wanted))
        ):
            return one, other
    return None


def first_unequal(ours: bytes, theirs: bytes, checker: ValueChecker) -> tuple[Span, Span] | None:
    texts = [each.decode(errors="replace") for each in (ours, theirs)]
    if (found := checker.difference(*texts)) is None:
        return None
    one, other = (
        (len(text[:start].encode()), len(text[:end].encode()))
        for text, (start, end) in zip(texts, found, strict=True)
    )
    return one, other


def first_misplaced(ours: bytes, theirs: bytes) -> tuple[Span, Span] | None:
    """The spans to mark in a layout: from the first differing column to the end of its line."""
    starts = [0, 0]
    for lines in zip_longest(io.BytesIO(ours), io.BytesIO(theirs), fillvalue=b""):
        given, wanted = (line.rstrip() for line in lines)
        if given != wanted:
            column = shared_length(given, wanted)
            # Back to the start of a character of several bytes.
            while column < len(given) and column and given[column] & 0xC0 == 0x80:
                column -= 1
            one, other = starts
            return (one + column, one + len(given)), (other + column, other + len(wanted))
        starts = [start + len(line) for start, line in zip(starts, lines, strict=True)]
    return None


def spans(pattern: re.Pattern[bytes], text: bytes, start: int) -> Iterator[Span]:
    end = len(text) if pattern is TOKEN_OR_SPACE else len(text.rstrip())
    return chain((each.span() for each in pattern.finditer(text, start)), repeat((end, end)))


def shared_length(ours: bytes, theirs: bytes) -> int:
    low, high = 0, min(len(ours), len(theirs))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if ours[low:middle] == theirs[low:middle] else (low, middle - 1)
    return low


def excerpt(text: bytes, mark: Span | None) -> Excerpt:
    start, end = mark or (0, 0)
    end = min(end, start + MARKED_BYTES)
    before = b"\n".join(
        text[max(0, start - BYTES_BEFORE) : start].split(b"\n")[-LINES_BEFORE - 1 :]
    )
    after = b"".join(io.BytesIO(text[end : end + SHOWN_BYTES]).readlines()[:SHOWN_LINES])
    return Excerpt(
        as_text(before),
        as_text(text[start:end]),
        as_text(after),
        has_mark=mark is not None,
        line=text.count(b"\n", 0, start) + 1,
        is_cut_before=len(before) < start,
        is_cut_after=end + len(after) < len(text),
    )


def as_text(content: bytes) -> str:
    # PostgreSQL cannot store a NUL, and a page would not show one.
    return content.decode(errors="replace").replace("\0", "␀")
