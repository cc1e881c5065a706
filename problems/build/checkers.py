"""Chooses a test's checker, and puts a mismatch into words."""

import io
from dataclasses import replace
from itertools import zip_longest
from typing import BinaryIO

from grader.checking.comparisons import ByLineChecker, LayoutChecker, TokenChecker, comparison_named
from grader.checking.protocols import TESTLIBS
from grader.checking.values import ValueChecker
from grader.checking.written import first_wrong_part
from grader.feedback.lookalikes import lookalikes_in
from grader.kinds import FUNCTION
from grader.tasks import Checker, CustomChecker, Rule, Test
from problems.definition import Case, CheckerKind, Definition, ProblemError, Role

QUOTED_CHARACTERS = 60
COMPARED_BYTES = 4 << 20


def checker_of(definition: Definition, case: Case) -> Checker:
    kind, flags = definition.checker_kind, case.checker_flags
    if kind is not CheckerKind.CUSTOM:
        if definition.kind is FUNCTION and not definition.judges_printed:
            return value_checker(flags)
        return comparison_named(kind, flags)
    tool, second = definition.tool(Role.CHECKER), definition.tool(Role.RESULT_CHECKER)
    if tool is None:
        what = kind if definition.kind.compares_output else definition.kind_key
        raise ProblemError(f"the problem is {what}, but has no checker program")
    rules = {group.name: group.rule for group in definition.groups}
    may_award = bool(rules) and rules.get(case.group) is not Rule.ALL
    checker = CustomChecker(
        tool.program,
        flags,
        protocol=tool.protocol,
        may_award=may_award,
        limits=definition.checker_limits,
    )
    if definition.kind.compares_output:
        return checker
    result_checker = (
        replace(checker, program=second.program, protocol=second.protocol) if second else None
    )
    return replace(
        checker,
        # The flags are for the result checker. A testlib interactor fails if it is given any.
        flags=() if second and tool.protocol in TESTLIBS else flags,
        result_checker=result_checker,
        is_unbuffered=definition.is_unbuffered,
    )


def value_checker(flags: tuple[str, ...]) -> ValueChecker:
    """Of the usual flags, only those for a float's tolerance apply to values."""
    stated = TokenChecker.from_flags(flags)
    tolerances = stated.relative_tolerance, stated.absolute_tolerance
    if tolerances == (None, None):
        return ValueChecker()
    return ValueChecker(tolerances[0] or 0, tolerances[1] or 0)


def mismatch_on(test: Test, output: BinaryIO, answer: BinaryIO) -> str:
    """As `mismatch`, and it says in which file, where the solution must write some."""
    if isinstance(test.checker, CustomChecker) or not test.must_write:
        return mismatch(output, answer, test.checker)
    part = first_wrong_part(test.checker, output, answer, test.must_write)
    if part is None or part.output is None:
        return f"does not write {part.name}" if part else "is rejected"
    said = mismatch(io.BytesIO(part.output), io.BytesIO(part.answer), test.checker)
    return f"writes {said.removeprefix('prints ')}, in {part.name}" if part.name else said


def mismatch(
    output: BinaryIO, answer: BinaryIO, checker: Checker, link: str = "but the answer is"
) -> str:
    """Describes a wrong output, to follow a solver's name: "prints '21' but the answer is '30'"."""
    ours, theirs = (lines_of(file) for file in (output, answer))
    if isinstance(checker, ValueChecker):
        value, right = (b" ".join(each).decode(errors="replace") for each in (ours, theirs))
        places = checker.difference(value, right) or ((0, 0), (0, 0))
        return f"gives {near(value, places[0][0])} {link} {near(right, places[1][0])}"
    if len(ours) > 1 or len(theirs) > 1:
        pairs = zip_longest(ours, theirs, fillvalue=b"")
        for number, (given, wanted) in enumerate(pairs, start=1):
            if given != wanted and not is_same_line(given, wanted, checker):
                return f"prints {contrast(given, wanted, link)}, on line {number}"
    return f"prints {contrast(b' '.join(ours), b' '.join(theirs), link)}"


def near(value: str, place: int) -> str:
    start = max(0, place - QUOTED_CHARACTERS // 2) if len(value) > QUOTED_CHARACTERS else 0
    end = start + QUOTED_CHARACTERS
    return "…" * (start > 0) + (value[start:end] or "nothing") + "…" * (len(value) > end)


def lines_of(file: BinaryIO) -> list[bytes]:
    file.seek(0)
    return file.read(COMPARED_BYTES).splitlines()


def is_same_line(given: bytes, wanted: bytes, checker: Checker) -> bool:
    checker = checker.tokens if isinstance(checker, ByLineChecker) else checker
    if not isinstance(checker, TokenChecker | LayoutChecker):
        checker = TokenChecker(case_sensitive=True)
    return checker.accepts(io.BytesIO(given), io.BytesIO(wanted))


def contrast(given: bytes, wanted: bytes, link: str) -> str:
    """Quotes two lines side by side. Long ones are cut to where they begin to differ."""
    pairs = enumerate(zip_longest(given, wanted))
    common = next((at for at, (ours, theirs) in pairs if ours != theirs), 0)
    start = given.rfind(b" ", 0, common) + 1 if common > QUOTED_CHARACTERS // 2 else 0
    unseen = lookalikes_in(*(each.decode(errors="replace") for each in (given, wanted)))
    aside = f" ({unseen[0]} against {unseen[1]})" if unseen else ""
    return f"{quoted(given, start)} {link} {quoted(wanted, start)}{aside}"


def quoted(line: bytes, start: int) -> str:
    text = line[start : start + QUOTED_CHARACTERS].decode(errors="replace")
    return repr("…" * (start > 0) + text + "…" * (len(line) > start + QUOTED_CHARACTERS))
