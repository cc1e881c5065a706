"""Takes in the recorder's records, any of which the program could have forged."""

import json

from grader.tracing.inside import protocol
from grader.tracing.traces import Changes, Step

MAX_CALLS = 1 << 30
# Python refuses to compile deeper nesting.
MAX_NESTED_LOOPS = 40
MAX_RECORD_BYTES = 1 << 18


class Garbled(ValueError):
    pass


def read_step(line: bytes, line_count: int, input_bytes: int, printed: int) -> Step:
    try:
        record = json.loads(line[:MAX_RECORD_BYTES])
    except (ValueError, RecursionError):
        raise Garbled from None
    if not isinstance(record, dict) or record.get("kind") not in protocol.KINDS:
        raise Garbled
    loops = items(record.get("loops"), MAX_NESTED_LOOPS)
    may_lack_line = record["kind"] in (protocol.END, protocol.CRASH)
    return Step(
        kind=record["kind"],
        line=number(record.get("line"), 0 if may_lack_line else 1, line_count),
        loops=tuple(number(each, 1, line_count) for each in loops),
        call=number(record.get("call"), protocol.TOP_LEVEL, MAX_CALLS),
        caller=number(record.get("caller"), protocol.NO_CALL, MAX_CALLS),
        title=text(record.get("title"), protocol.MAX_NAME_CHARACTERS),
        own=changes(record.get("own")),
        shared=changes(record.get("shared")),
        # A program may seek past the end.
        read_bytes=min(number(record.get("read_bytes"), 0, 1 << 64), input_bytes),
        printed=printed,
        note=text(record.get("note"), protocol.MAX_VALUE_CHARACTERS),
    )


def changes(value: object) -> Changes:
    found = []
    # In one step, every variable may go and as many new ones appear.
    for change in items(value, 2 * protocol.MAX_VARIABLES):
        if not isinstance(change, list) or len(change) != 2:
            raise Garbled
        shown = None if change[1] is None else text(change[1], protocol.MAX_VALUE_CHARACTERS)
        found.append((text(change[0], protocol.MAX_NAME_CHARACTERS), shown))
    return tuple(found)


def items(value: object, most: int) -> list[object]:
    if not isinstance(value, list) or len(value) > most:
        raise Garbled
    return value


def number(value: object, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise Garbled
    return value


def text(value: object, most: int) -> str:
    if not isinstance(value, str) or len(value) > most:
        raise Garbled
    return printable(value.replace("\n", " "))


def printable(value: str) -> str:
    """Replaces NUL, lone surrogates and whatever else is unprintable or reorders text.

    The length stays the same.
    """
    if value.isprintable():
        return value
    return "".join(
        character if character.isprintable() or character in "\n\t" else "\ufffd"
        for character in value
    )
