"""Reads the solution's own frames out of what Python printed as it crashed."""

import re
from dataclasses import dataclass
from itertools import groupby

from grader.sandbox.inside.protocol import SOURCE_NAME

HEADING = "Traceback (most recent call last):\n"
FRAME = re.compile(r'  File "(.*)", line (\d{1,9}), in (.{1,200})')
REPEATED = re.compile(r"  \[Previous line repeated (\d{1,9}) more times?\]")
SHOWN_FRAMES = 8
MESSAGE_CHARACTERS = 600
CODE_CHARACTERS = 200


@dataclass(frozen=True)
class Frame:
    line: int
    # Empty outside any function.
    function: str
    code: str
    times: int


@dataclass(frozen=True)
class Traceback:
    # The innermost last.
    frames: tuple[Frame, ...]
    has_more_frames: bool
    message: str


def split(stderr: str, source: str) -> tuple[str, Traceback | None]:
    """Splits stderr into what the program printed itself and the traceback that follows."""
    own, heading, _ = stderr.partition(HEADING)
    if not heading:
        return stderr, None
    code = source.split("\n")
    # A line and a function, with a count; None for a frame of some library.
    calls: list[tuple[tuple[int, str] | None, int]] = []
    message: list[str] = []
    for text in stderr.rpartition(HEADING)[2].split("\n"):
        if frame := FRAME.fullmatch(text):
            is_own = frame[1].rpartition("/")[2] == SOURCE_NAME and 0 < int(frame[2]) <= len(code)
            calls.append(((int(frame[2]), frame[3]) if is_own else None, 1))
            message = []
        elif (repeated := REPEATED.fullmatch(text)) and calls:
            calls.append((calls[-1][0], int(repeated[1])))
        elif message or not text.startswith(" "):
            message.append(text)
    frames = [
        Frame(
            place[0],
            "" if place[1] == "<module>" else place[1],
            code[place[0] - 1].strip()[:CODE_CHARACTERS],
            sum(count for _, count in row),
        )
        for place, row in groupby((call for call in calls if call[0]), lambda call: call[0])
        if place
    ]
    said = "\n".join(message).strip()[:MESSAGE_CHARACTERS]
    return own, Traceback(tuple(frames[-SHOWN_FRAMES:]), len(frames) > SHOWN_FRAMES, said)
