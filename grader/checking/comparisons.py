"""Compares output with the answer, in pieces, so that neither need fit in memory."""

import hashlib
import io
import math
import os
import re
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any, BinaryIO, Self

CHUNK_BYTES = 1 << 18
WHITESPACE = b" \t\n\v\f\r"
TO_SPACES = bytes.maketrans(WHITESPACE, b" " * len(WHITESPACE))
TO_LINES = bytes.maketrans(WHITESPACE, b"\n" * len(WHITESPACE))
TO_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
# What C's strtod reads, without inf and nan, which are compared as text.
DECIMAL = re.compile(rb"[+-]?(?:\d++\.?+\d*+|\.\d++)(?:[eE][+-]?\d++)?")
HEXADECIMAL = re.compile(rb"(?i)[+-]?0x(?:[\da-f]++\.?+[\da-f]*+|\.[\da-f]++)(?:p[+-]?\d++)?")
TOKEN_OR_GAP = re.compile(rb"\S+|\s+")
TOLERANCE_FLAGS = {
    "float_absolute_tolerance": ("absolute_tolerance",),
    "float_relative_tolerance": ("relative_tolerance",),
    "float_tolerance": ("absolute_tolerance", "relative_tolerance"),
}


@dataclass(frozen=True)
class TokenChecker:
    """Compares token by token, as the default output validator of ICPC packages does."""

    case_sensitive: bool = False
    space_change_sensitive: bool = False
    absolute_tolerance: float | None = None
    relative_tolerance: float | None = None

    @classmethod
    def from_flags(cls, flags: Sequence[str]) -> Self:
        options: dict[str, Any] = {}
        words = iter(flags)
        for flag in words:
            if flag in ("case_sensitive", "space_change_sensitive"):
                options[flag] = True
            elif flag in TOLERANCE_FLAGS:
                tolerance = as_number(next(words, "").encode())
                if tolerance is None or tolerance < 0:
                    raise ValueError(f"{flag} must be followed by a number that is not negative")
                options |= dict.fromkeys(TOLERANCE_FLAGS[flag], tolerance)
            else:
                raise ValueError(f"the default checker has no flag {flag!r}")
        return cls(**options)

    def accepts(self, output: BinaryIO, answer: BinaryIO) -> bool:
        if same_bytes(chunks_of(output), chunks_of(answer)):
            return True
        if same_bytes(self.canonical(output), self.canonical(answer)):
            return True
        if not self.has_tolerance:
            return False
        ours, theirs = self.canonical(output), self.canonical(answer)
        pairs = zip_longest(self.tokens(ours), self.tokens(theirs), fillvalue=b"")
        return all(given == wanted or self.is_close(given, wanted) for given, wanted in pairs)

    def canonical(self, file: BinaryIO) -> Iterator[bytes]:
        """The text without the differences that do not count."""
        table = bytes(range(256)) if self.case_sensitive else TO_LOWER_CASE
        if self.space_change_sensitive:
            return (chunk.translate(table) for chunk in chunks_of(file))
        table = table.translate(TO_SPACES)
        return single_spaced(chunk.translate(table) for chunk in chunks_of(file))

    def tokens(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Splits the chunks into tokens. Each run of whitespace is yielded as a token too."""
        unfinished: list[bytes] = []
        for chunk in chunks:
            for index, piece in enumerate(TOKEN_OR_GAP.findall(chunk)):
                if unfinished and (index or piece.isspace() != unfinished[0].isspace()):
                    yield b"".join(unfinished)
                    unfinished = []
                unfinished.append(piece)
        if unfinished:
            yield b"".join(unfinished)

    def is_close(self, given_token: bytes, wanted_token: bytes) -> bool:
        given, wanted = as_number(given_token), as_number(wanted_token)
        if given is None or wanted is None:
            return False
        return abs(given - wanted) <= self.allowed_error(wanted)

    def allowed_error(self, wanted: float) -> float:
        return max(self.absolute_tolerance or 0, (self.relative_tolerance or 0) * abs(wanted))

    @property
    def has_tolerance(self) -> bool:
        return self.absolute_tolerance is not None or self.relative_tolerance is not None


@dataclass(frozen=True)
class ByLineChecker:
    """Accepts the same tokens on the same lines. Blank lines do not count."""

    tokens: TokenChecker

    def accepts(self, output: BinaryIO, answer: BinaryIO) -> bool:
        if same_bytes(chunks_of(output), chunks_of(answer)):
            return True
        ours, theirs = (filter(bytes.strip, lines_in(file)) for file in (output, answer))
        return all(
            given.split() == wanted.split()
            or self.tokens.accepts(io.BytesIO(given), io.BytesIO(wanted))
            for given, wanted in zip_longest(ours, theirs, fillvalue=b"")
        )


@dataclass(frozen=True)
class LayoutChecker:
    """For drawings and tables: only space at the end of a line or of the text does not count."""

    def accepts(self, output: BinaryIO, answer: BinaryIO) -> bool:
        if same_bytes(chunks_of(output), chunks_of(answer)):
            return True
        pairs = zip_longest(lines_in(output), lines_in(answer), fillvalue=b"")
        return all(given.rstrip() == wanted.rstrip() for given, wanted in pairs)


@dataclass(frozen=True)
class TokenSetChecker:
    """Accepts the answer's tokens in any order."""

    def accepts(self, output: BinaryIO, answer: BinaryIO) -> bool:
        key = os.urandom(16)
        return sum_of_lines(output, key, TO_LINES) == sum_of_lines(answer, key, TO_LINES)


@dataclass(frozen=True)
class LineSetChecker:
    """Accepts the answer's lines in any order, ignoring spacing and blank lines."""

    def accepts(self, output: BinaryIO, answer: BinaryIO) -> bool:
        # A sum of hashes needs no sorting, and with a fresh key no collision can be prepared.
        key = os.urandom(16)
        return sum_of_lines(output, key) == sum_of_lines(answer, key)


Comparison = TokenChecker | ByLineChecker | LayoutChecker | LineSetChecker | TokenSetChecker


def comparison_named(kind: str, flags: Sequence[str]) -> Comparison:
    if kind in ("tokens", "by_line"):
        tokens = TokenChecker.from_flags(flags)
        return tokens if kind == "tokens" else ByLineChecker(tokens)
    plain: dict[str, Comparison] = {
        "layout": LayoutChecker(),
        "lines": LineSetChecker(),
        "token_set": TokenSetChecker(),
    }
    return plain[kind]


def batches_of_lines(file: BinaryIO, table: bytes | None = None) -> Iterator[list[bytes]]:
    unfinished: list[bytes] = []
    for chunk in chain(chunks_of(file), [b"\n"]):
        *lines, rest = chunk.translate(table).split(b"\n")
        if lines:
            lines[0], unfinished = b"".join([*unfinished, lines[0]]), []
        unfinished.append(rest)
        yield lines


def lines_in(file: BinaryIO) -> Iterator[bytes]:
    return chain.from_iterable(batches_of_lines(file))


def sum_of_lines(file: BinaryIO, key: bytes, table: bytes | None = None) -> int:
    total = 0
    for lines in batches_of_lines(file, table):
        for line, count in Counter(lines).items():
            if words := b"".join(single_spaced([line.translate(TO_SPACES)])):
                total += count * int.from_bytes(hashlib.blake2s(words, key=key).digest())
    return total


def as_number(token: bytes) -> float | None:
    try:
        if DECIMAL.fullmatch(token):
            number = float(token)
        elif HEXADECIMAL.fullmatch(token):
            number = float.fromhex(token.decode())
        else:
            return None
    except OverflowError:
        return None
    return number if math.isfinite(number) else None


def chunks_of(file: BinaryIO) -> Iterator[bytes]:
    file.seek(0)
    while chunk := file.read(CHUNK_BYTES):
        yield chunk


def single_spaced(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yields the text with one space between tokens, and none at either end."""
    has_begun = owes_space = False
    for chunk in chunks:
        core = chunk.strip(b" ")
        if not core:
            owes_space = True
            continue
        if has_begun and (owes_space or chunk.startswith(b" ")):
            yield b" "
        # Far quicker than split(), which would make an object of every token.
        while len(shorter := core.replace(b"  ", b" ")) < len(core):
            core = shorter
        yield core
        has_begun, owes_space = True, chunk.endswith(b" ")


def same_bytes(first: Iterator[bytes], second: Iterator[bytes]) -> bool:
    """Whether two streams hold the same bytes, however they are cut. No chunk may be empty."""
    ours = theirs = b""
    while True:
        ours, theirs = ours or next(first, b""), theirs or next(second, b"")
        common = min(len(ours), len(theirs))
        if common == 0:
            return ours == theirs
        if ours[:common] != theirs[:common]:
            return False
        ours, theirs = ours[common:], theirs[common:]
