"""What differs between two texts. difflib can take cubic time, so pages ask a helper process."""

import difflib
import itertools
from collections.abc import Hashable, Sequence

# The most lines that one unified diff shows.
MAX_LINES = 5000


def changes_between(
    old: Sequence[Hashable], new: Sequence[Hashable]
) -> Sequence[tuple[str, int, int, int, int]]:
    return difflib.SequenceMatcher(None, old, new).get_opcodes()


def unified(before: str, after: str) -> tuple[str, ...]:
    lines = difflib.unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2)
    return shortened([*itertools.islice(lines, 3, None)], MAX_LINES)


def replaced(before: str, after: str) -> tuple[str, ...]:
    """A diff that removes every old line and adds every new one, for when `unified` is too slow."""
    sides = (("-", before), ("+", after))
    return tuple(
        line
        for sign, text in sides
        for line in shortened([sign + each for each in text.splitlines()], MAX_LINES // 2)
    )


def shortened(lines: list[str], limit: int) -> tuple[str, ...]:
    if len(lines) <= limit:
        return tuple(lines)
    return (*lines[:limit], f" … and {len(lines) - limit:,} more lines")
