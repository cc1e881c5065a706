"""Faults in a problem's tests that show without running any solution."""

import dataclasses
import io
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.checking.comparisons import TokenChecker, chunks_of
from grader.checking.values import ValueChecker, fault_in_answer
from grader.checking.written import heading_of, unwritten_in
from grader.kinds import FUNCTION
from grader.slot import Slot
from grader.tasks import CustomChecker, Task, Test
from problems.build import builder
from problems.build.checkers import mismatch
from problems.definition import Case, Definition, ProblemError, Role
from problems.testfiles import digest_of

SNIFFED_BYTES = 4096
NAMED_CONFLICTS = NAMED_INPUTS = 5


def gradable(definition: Definition, slot: Slot, workspace: Path) -> Definition:
    """Completes a problem, unless there is reason to think that its verdicts would be wrong."""
    refuse(definition.doubts)
    built = builder.complete(definition, slot, workspace)
    refuse([*built.doubts, *faults_in(builder.task_of(built))])
    return dataclasses.replace(built, assumptions=(*built.assumptions, *stray_space_in(built)))


def refuse(faults: Sequence[str]) -> None:
    if faults:
        more = f" (and {len(faults) - 1} more, which verify lists)" * (len(faults) > 1)
        raise ProblemError(faults[0] + more)


def faults_in(task: Task) -> Iterator[str]:
    """Describes answers that are all empty, cannot be matched or contradict each other.

    Tests with a custom checker are left alone, since it may use an answer in any way.
    """
    tests = [test for test in task.tests if not isinstance(test.checker, CustomChecker)]
    paid = {group.name for group in task.groups if group.points}
    scored = [test for test in task.tests if test.group in paid]
    if task.tests and all(map(takes_nothing, task.tests)):
        yield "every answer is empty, so a program that prints nothing is accepted"
    elif scored and all(map(takes_nothing, scored)):
        yield "every scored answer is empty, so printing nothing is worth all the points"
    if unended := [test.name for test in tests if needs_unended_line(test)]:
        more = f" and of {len(unended) - 1} more" * (len(unended) > 1)
        yield (
            f"the answer of {unended[0]}{more} has no final newline, and the comparison is exact, "
            "so no solution that prints whole lines can pass; add the newline"
        )
    lacks = ((test, unwritten_in(test.answer, test.must_write)) for test in tests)
    for test, name in itertools.islice(((x, y) for x, y in lacks if y), NAMED_CONFLICTS):
        heading = heading_of(name).decode().strip()
        yield (
            f"the answer of {test.name} lacks {name}; leave the answer to the reference, or add "
            f"the file's text after a line “{heading}”"
        )
    calls = [test for test in tests if isinstance(test.checker, ValueChecker)]
    answers = {test.name: test.answer.read_text("utf-8", "replace") for test in calls}
    faults = (f"the answer of {x} {y}" for x in answers if (y := fault_in_answer(answers[x])))
    yield from itertools.islice(faults, NAMED_CONFLICTS)
    values = {each.strip() for each in answers.values()}
    if len(calls) == len(task.tests) and values == {"None"}:
        yield (
            "every call's value is None, so a function that does nothing is accepted; end each "
            "test in the value to check, or judge what it prints"
        )
    yield from itertools.islice(conflicts_in(tests), NAMED_CONFLICTS)


def stray_space_in(built: Definition) -> list[str]:
    """Remarks on stray white space in inputs that no validator or input spec checks.

    The space is kept, as it may be meant, though a solution may trip on it.
    """
    if built.tool(Role.VALIDATOR) or built.tool(Role.SPEC) or built.kind is FUNCTION:
        return []
    remarks = list(dict.fromkeys(filter(None, (stray_space_of(built, x) for x in built.cases))))
    more = len(remarks) - NAMED_INPUTS
    return remarks[:NAMED_INPUTS] + [f"more inputs are like these: {more}"] * (more > 0)


def stray_space_of(built: Definition, case: Case) -> str:
    if built.kind is FUNCTION:
        return ""
    name = built.file_names.get(case.input) or f"the input of {case.name}"
    kind = stray_space(case.input)
    # A failed export or a silent generator leaves an empty input.
    is_empty = not (case.input.stat().st_size or case.files)
    if is_empty and any(x.input.stat().st_size for x in built.cases[:20]):
        kind = "is empty, unlike other inputs"
    return kind and f"{name} {kind}; solutions are given it as it is"


def stray_space(path: Path) -> str:
    start = end = b""
    with path.open("rb") as file:
        for chunk in chunks_of(file):
            start, end = start or chunk, end[-1:] + chunk
            if b" \n" in end or b"\t\n" in end:
                return "has a line that ends in a space"
    if end.endswith(b"\n\n"):
        return "ends in a blank line"
    return "starts with a blank line" * (start.startswith(b"\n") and len(start) > 1)


def takes_nothing(test: Test) -> bool:
    return not isinstance(test.checker, CustomChecker) and is_blank(test.answer)


def is_blank(path: Path) -> bool:
    with path.open("rb") as file:
        return all(chunk.isspace() for chunk in chunks_of(file))


def needs_unended_line(test: Test) -> bool:
    if not (isinstance(test.checker, TokenChecker) and test.checker.space_change_sensitive):
        return False
    with test.answer.open("rb") as file:
        file.seek(max(0, file.seek(0, io.SEEK_END) - SNIFFED_BYTES))
        end = file.read()
    is_text = all(byte >= ord(" ") or byte in b"\t\n" for byte in end)
    return is_text and end[-1:] not in (b"", b"\n")


def conflicts_in(tests: list[Test]) -> Iterator[str]:
    by_size: dict[int, list[Test]] = defaultdict(list)
    for test in {test.content: test for test in tests}.values():
        by_size[test.input.stat().st_size].append(test)
    first: dict[object, Test] = {}
    for test in (each for alike in by_size.values() if len(alike) > 1 for each in alike):
        given = (("", test.input), *test.files)
        other = first.setdefault(tuple((name, digest_of(path)) for name, path in given), test)
        if other is not test and (conflict := conflict_of(other, test)):
            yield conflict


def conflict_of(one: Test, other: Test) -> str:
    assert not isinstance(one.checker, CustomChecker)
    assert not isinstance(other.checker, CustomChecker)
    with one.answer.open("rb") as ours, other.answer.open("rb") as theirs:
        if other.checker.accepts(ours, theirs) or one.checker.accepts(theirs, ours):
            return ""
        answers = mismatch(ours, theirs, other.checker, "and").partition(" ")[2]
    return (
        f"{one.name} and {other.name} have the same input, but the answers {answers}; remove "
        "the one that is wrong"
    )
