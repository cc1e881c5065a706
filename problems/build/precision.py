"""Finds answers that were rounded to fewer digits than their tolerance needs.

With 0.333 stored and a tolerance of 1e-6, printing 1 / 3 is rejected. But 0.25 is as short and is
exact, so a right solution is run again with its rounding taken out.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader import runner
from grader.checking.comparisons import CHUNK_BYTES, ByLineChecker, TokenChecker
from grader.compiler import prepare
from grader.languages.catalog import CPP, LANGUAGES
from grader.languages.runnable import Runnable
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import Program, Task, Test
from grader.tools import check_output
from grader.verdicts import Verdict
from problems.build.checkers import mismatch

FRACTION = re.compile(rb"(?<!\S)[+-]?\d{1,30}\.(\d{1,30})(?:[eE]([+-]?\d{1,2}))?(?=\s)")
ALL_DIGITS = 17
# In each, the first group comes just before the number of digits, and the second is that number.
FORMATS = (
    # "%5.3f", "{:,.3e}", "{:.3}", "{:.{digits}f}" and format(x, ".3f")
    re.compile(r"(%[-+ \d]{0,6}\.)(\d{1,2})(?=[lL]?[feg])", re.I),
    re.compile(r"(:[-+ <>\d,]{0,6}\.)(\d{1,2}|\{\w{0,40}\})(?=[feg]?\})", re.I),
    re.compile(r"""(["'][\d,]{0,4}\.)(\d{1,2})(?=[feg]["'])""", re.I),
    re.compile(r"(precision ?\()( ?\w{1,40} ?)(?=\))"),
)
# "%f" and "{:f}" print six digits, and "%g" and "{:g}" at most six.
UNSTATED_DIGITS = re.compile(r"""(?<=%)(?=[lL]?[feg][\\ "'])|(?<=:)(?=[feg]\})""")
ROUND_DIGITS = re.compile(r"(\bround\(.{1,300}?, ?(?:ndigits ?= ?)?)([1-9])(?=\))")
PRECISE_STREAM = f"#include <iostream>\nstatic auto before = std::cout.precision({ALL_DIGITS});\n"
TRIED_TESTS, TRIED_SOLUTIONS = 20, 3


@dataclass(frozen=True)
class Short:
    """A test with a number that rounding could have moved by more than is allowed."""

    test: Test
    tokens: TokenChecker
    number: bytes
    decimals: int

    @property
    def last_digit(self) -> bytes:
        return self.number.lower().partition(b"e")[0][-1:]

    def describe(self) -> str:
        allowed = self.tokens.allowed_error(float(self.number))
        return f"the answer of {self.test.name} has too few digits for its tolerance of {allowed:g}"


def too_coarse(slot: Slot, task: Task, right: Sequence[Program]) -> str:
    """Describes an answer with too few digits for its tolerance, or returns "".

    `right` are solvers that pass every test.
    """
    found = [short for test in task.tests for short in shorts_in(test)]
    # Of each test, the number with the most digits: it is the least likely to be exact.
    longest = {each.test.name: each for each in sorted(found, key=lambda each: each.decimals)}
    shorts = sorted(longest.values(), key=lambda each: -each.decimals)[:TRIED_TESTS]
    if not shorts:
        return ""
    if right:
        faults = (shown_by(slot, task, unrounded(x), shorts) for x in right[:TRIED_SOLUTIONS])
        return next(filter(None, faults), "")
    # With no solver to run, suspect rounding only if every number has the same count of decimals.
    is_one_format = len({each.decimals for each in found}) == 1 and shorts[0].decimals > 1
    inexact = next((each for each in found if each.last_digit not in b"05"), None)
    if not (is_one_format and inexact):
        return ""
    return f"{inexact.describe()}, if {inexact.number.decode()} is rounded"


def shorts_in(test: Test) -> Iterator[Short]:
    tokens = test.checker.tokens if isinstance(test.checker, ByLineChecker) else test.checker
    if not (isinstance(tokens, TokenChecker) and tokens.has_tolerance):
        return
    with test.answer.open("rb") as file:
        start = file.read(CHUNK_BYTES // 16)
        start += b"" if file.read(1) else b"\n"
    for number in FRACTION.finditer(start):
        decimals = len(number[1]) - int(number[2] or 0)
        if 0 < tokens.allowed_error(float(number[0])) < 0.49 * 10**-decimals:
            yield Short(test, tokens, number[0], decimals)


def unrounded(program: Program) -> Program:
    source = UNSTATED_DIGITS.sub(f".{ALL_DIGITS}", program.source)
    for pattern in (*FORMATS, *[ROUND_DIGITS] * LANGUAGES[program.language].is_python):
        source = pattern.sub(rf"\g<1>{ALL_DIGITS}", source)
    files = (("cairn-precise.cpp", PRECISE_STREAM),) * (program.language == CPP.key)
    return dataclasses.replace(program, source=source).with_files(files)


def shown_by(slot: Slot, task: Task, program: Program, shorts: list[Short]) -> str:
    runnable = prepare(slot, task.as_run(program))
    if not isinstance(runnable, Runnable):
        return ""
    limits = dataclasses.replace(task.limits, output_mib=4 * task.limits.output_mib)
    for short in shorts:
        with memory_file() as output, short.test.answer.open("rb") as answer:
            run = runner.run(
                slot, runnable.with_data(short.test.files), short.test.input, limits, output
            )
            if run.verdict is not Verdict.AC or check_output(slot, short.test, output).is_accepted:
                continue
            # If the output is not even close, the solver rounded to compute and not just to print.
            rounding = TokenChecker(absolute_tolerance=10**-short.decimals, relative_tolerance=1e-5)
            if rounding.accepts(output, answer):
                failure = mismatch(output, answer, short.tokens)
                return f"{short.describe()}: without rounding, a right solution {failure}"
    return ""
