"""Simpler versions of an input that has no spec. Only a validator can say which are valid."""

import re
from collections.abc import Iterator

from problems.inputspec.inside.reductions import cuts, lower_values, without

Lines = list[list[bytes]]
NUMBER = re.compile(rb"0|-?[1-9][0-9]{0,30}")
# How many lines may lie from a count down to the line whose words or letters it counts.
LINES_AFTER_A_COUNT = 3


def simpler_texts(content: bytes) -> Iterator[bytes]:
    lines = [line.split(b" ") for line in content.splitlines()]
    for edited in edits_of(lines):
        yield b"".join(b" ".join(line) + b"\n" for line in edited)


def edits_of(lines: Lines) -> Iterator[Lines]:
    for row, column, count in numbers_in(lines):
        if count > 0:
            yield from shorter(lines, row, column, count)
    for row, column, value in numbers_in(lines):
        yield from (with_number(lines, row, column, lower) for lower in lower_values(value, 0))


def numbers_in(lines: Lines) -> Iterator[tuple[int, int, int]]:
    for row, line in enumerate(lines):
        for column, word in enumerate(line):
            if NUMBER.fullmatch(word):
                yield row, column, int(word)


def with_number(lines: Lines, row: int, column: int, value: int) -> Lines:
    line = [*lines[row][:column], b"%d" % value, *lines[row][column + 1 :]]
    return [*lines[:row], line, *lines[row + 1 :]]


def shorter(lines: Lines, row: int, column: int, count: int) -> Iterator[Lines]:
    """Shorter inputs, guessing that a number counts the lines below, or words or letters there."""
    below = lines[row + 1 :]
    of_words = [len(line) == count for line in below[:LINES_AFTER_A_COUNT]]
    of_letters = [len(line) == 1 and len(line[0]) == count for line in below[:LINES_AFTER_A_COUNT]]
    if count > len(below) and not any(of_words + of_letters):
        return
    # Cases of several lines each, if they divide evenly.
    height = 1 if len(below) % count else len(below) // count
    for cut in cuts(count):
        above = with_number(lines[: row + 1], row, column, count - len(cut))
        if any(of_words):
            yield above + [without(line, cut) if len(line) == count else line for line in below]
        if any(of_letters):
            yield above + [
                [
                    word[: cut.start] + word[cut.stop :] if len(word) == count else word
                    for word in line
                ]
                for line in below
            ]
        if count <= len(below):
            for each in {1, height}:
                yield above + without(below, range(cut.start * each, cut.stop * each))
