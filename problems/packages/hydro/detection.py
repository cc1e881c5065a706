"""Finds the tests by their names where config.yaml lists none, with the result that Hydro gets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from problems.packages.file_pairs import natural_key

# As in a3.in, input3.txt, and a2-3.in, which is in subtask 2.
NUMBERED = re.compile(
    r"(?P<stem>[\w.-]*?(?:(?P<subtask>\d*)[-_])?(?P<case>\d+))\.(?:in|txt|in\.txt)",
    re.ASCII | re.IGNORECASE,
)
# Tried in turn. The last two take a name in any script, and one such as 3-large.in.
PATTERNS = (
    NUMBERED,
    re.compile(r"(?P<stem>\D*)\.in(?P<late>\d+)", re.ASCII | re.IGNORECASE),
    re.compile(r"(?P<stem>\D*(?P<subtask>\d+)[-_](?P<case>\d+))\.in", re.ASCII | re.IGNORECASE),
    re.compile(r"(?P<stem>(?P<case>\d+)[-_].*)\.in", re.ASCII | re.IGNORECASE),
)


@dataclass(frozen=True)
class Detected:
    input: str
    output: str
    # None if its name gives none.
    subtask: int | None
    number: int


def detect(names: list[str]) -> list[Detected]:
    present = set(names)
    found = (next(readings(name, present), None) for name in sorted(names, key=natural_key))
    return sorted(filter(None, found), key=lambda each: each.number)


def readings(name: str, present: set[str]) -> Iterator[Detected]:
    for match in filter(None, (pattern.fullmatch(name) for pattern in PATTERNS)):
        parts = match.groupdict()
        subtask = int(parts["subtask"]) if parts.get("subtask") else None
        for output in outputs_for(parts["stem"], parts.get("late", "")):
            if output != name and output in present:
                yield Detected(name, output, subtask, int(parts.get("case") or parts["late"]))


def outputs_for(stem: str, late_number: str) -> Iterator[str]:
    renamed = stem.replace("input", "output").replace("INPUT", "OUTPUT")
    endings = ("out", "out.txt", "ans", "ans.txt")
    for ending in (f"ou{late_number}", f"out{late_number}") if late_number else endings:
        for each in (stem, renamed):
            yield from (f"{each}.{ending}", f"{each}.{ending.upper()}")
    if renamed != stem:
        yield f"{renamed}.txt"
