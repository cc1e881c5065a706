"""How each judge's checkers and interactors are called, and how they say what they found.

Exported packages carry a copy of this file, so it needs only the standard library.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

ACCEPT, REJECT = 42, 43
TESTLIB_POINTS = 7
# What testlib adds to the exit status of _pc(N), by default and when built for TESTSYS.
PARTIAL_BASES = (0, 50)
NUMBER = r"[0-9]{1,20}(?:\.[0-9]{1,30})?(?:[eE][+-]?[0-9]{1,2})?"
# At the start of a line, since the rest of a message may quote the solution's output.
POINTS = re.compile(rf"^points ({NUMBER})(?!\S)", re.MULTILINE)
# The first verdict on a line. What a checker logs before it need not end with a line break.
PERCENT = re.compile(
    r"^(?:(?!\bok |wrong answer |wrong output format |unexpected eof |FAIL |^points ).)*?"
    r"partially correct \(([0-9]{1,9})\)",
    re.MULTILINE,
)
FRACTION = re.compile(r"^partial ([0-9]{1,20})/([0-9]{1,20})$", re.MULTILINE)
FILE_NAME = re.compile(r"\{(input|output|answer)_file\}")
# A flag meaning that the other flags are the whole argument list, though they name no file.
NO_FILES = "{no_files}"


class Protocol(StrEnum):
    # Exit status 42 is good, and 43 bad. Scores and messages go into files.
    ICPC = "icpc"
    # 0 is good, 1 and 2 are bad, 7 gives points, and _pc(N) gives N percent.
    TESTLIB = "testlib"
    # The same, but its points are a percentage too.
    TESTLIB_PERCENT = "testlib_percent"
    # 0 is good, and 1 bad.
    PLAIN = "plain"
    # As testlib, but 7 gives a fraction.
    COCI = "coci"
    # As plain, but it may print the two halves of a fraction.
    PEG = "peg"
    # It exits with 0, and prints a share from 0 to 1.
    CMS = "cms"


TESTLIBS = (Protocol.TESTLIB, Protocol.TESTLIB_PERCENT)
CHECKER_FILES = {Protocol.PEG: "answer output input", Protocol.CMS: "input answer output"}
# Wrong, malformed, too long and too short.
TESTLIB_REJECTS = (1, 2, 4, 8)


class BrokenProtocol(ValueError):
    """A checker broke its protocol. The message is a sentence that calls the checker "it"."""


@dataclass(frozen=True)
class Opinion:
    """What a checker says a test has earned: a number of points, or else a share of its worth."""

    share: float = 1
    points: float | None = None

    def accepts(self, may_award: bool) -> bool:
        """Whether the test passes. Partial credit is a pass only with `may_award`."""
        if self.points is not None:
            return may_award and self.points > 0
        return self.share == 1 or (may_award and self.share > 0)


def arguments_for(
    protocol: Protocol, is_interactive: bool, flags: Sequence[str], files: dict[str, str]
) -> list[str]:
    """The arguments to call a checker or an interactor with.

    `files` has the paths for input, output, answer and feedback. Except under ICPC, flags that name
    a file, as with {input_file}, are the whole argument list.
    """
    if protocol is Protocol.ICPC:
        order = "input answer feedback"
    elif NO_FILES in flags:
        return [flag for flag in flags if flag != NO_FILES]
    elif any(map(FILE_NAME.search, flags)):
        return [FILE_NAME.sub(lambda found: files[found[1]], flag) for flag in flags]
    elif is_interactive and protocol not in TESTLIBS:
        order = "input answer"
    else:
        order = CHECKER_FILES.get(protocol, "input output answer")
    return [*(files[name] for name in order.split()), *flags]


def opinion_of(protocol: Protocol, status: int, stdout: str, stderr: str) -> Opinion:
    if protocol is Protocol.ICPC:
        return by_status(status, ACCEPT, (REJECT,))
    if protocol is Protocol.PLAIN:
        return by_status(status, 0, (1,))
    if protocol is Protocol.PEG:
        stated = by_status(status, 0, (1,))
        for pair in pairwise(line.strip() for line in stdout.split("\n")):
            if all(re.fullmatch(NUMBER, each) and float(each) for each in pair):
                return as_share(float(pair[0]), float(pair[1]))
        return stated
    if protocol is Protocol.CMS:
        if status:
            raise BrokenProtocol(f"It must exit with 0, not {status}.")
        return as_share(float(last(re.compile(rf"\A\s*({NUMBER})(?!\S)"), stdout)[1]), 1)
    return testlib_opinion(protocol, status, stderr)


def testlib_opinion(protocol: Protocol, status: int, stderr: str) -> Opinion:
    # _pc(N) exits with N, which could be any other status.
    for percent in map(int, PERCENT.findall(stderr)):
        if status == 0 or any(status == (base + percent) % 256 for base in PARTIAL_BASES):
            return as_share(percent, 100)
    if status != TESTLIB_POINTS:
        return by_status(status, 0, TESTLIB_REJECTS)
    if protocol is Protocol.COCI:
        return as_share(*map(int, last(FRACTION, stderr).groups()))
    points = float(last(POINTS, stderr)[1])
    return as_share(points, 100) if protocol is Protocol.TESTLIB_PERCENT else Opinion(points=points)


def by_status(status: int, accept: int, rejects: tuple[int, ...]) -> Opinion:
    if status != accept and status not in rejects:
        raise BrokenProtocol(f"It must exit with {accept} or {rejects[0]}, not {status}.")
    return Opinion(share=status == accept)


def as_share(part: float, whole: float) -> Opinion:
    if part > whole or not whole:
        raise BrokenProtocol(f"It gives {part:g} out of {whole:g}.")
    return Opinion(share=part / whole)


def last(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    if not (found := list(pattern.finditer(text))):
        raise BrokenProtocol("Its points must be a number that is not negative.")
    return found[-1]
