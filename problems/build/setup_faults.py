"""Faults in a problem's groups, limits and checker, which show without running its solvers."""

import io
import math
import shutil
from collections.abc import Iterator
from contextlib import suppress

from grader import runner
from grader.grade import grade
from grader.languages.catalog import PYTHON
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.steps import step
from grader.tasks import CustomChecker, Limits, Program, Rule, Task, Test
from grader.tools import ToolError, check_output, prepare_tool
from grader.verdicts import Verdict
from problems.build.answer_faults import is_blank
from problems.build.findings import Finding
from problems.definition import Definition

# What beginners send. A checker must reject it, not crash on it.
CARELESS_SOLUTIONS = {"nothing": "pass", "words": "print('what? no idea')"}
ROOMY = Limits(time_ms=2500, memory_mib=256)
MIN_SPARE_MIB = 4
# Fixed, and not measured, so that a busy host does not fail a problem.
MIN_TIME_MS = 10
TRIED_ANSWERS = 20


def faults_in_groups(definition: Definition) -> Iterator[str]:
    used = {case.group for case in definition.cases}
    for group in definition.groups:
        if group.name not in used:
            yield f"the group {group.name} has no tests"
        worths = [case.points or 0 for case in definition.cases if case.group == group.name]
        if group.rule is Rule.SUM and round(sum(worths), 6) > round(group.points, 6):
            yield f"the tests of the group {group.name} are worth more than it is"
    ungrouped = [case for case in definition.cases if not (case.is_sample or case.group)]
    if definition.groups and ungrouped:
        yield f"{ungrouped[0].name} is in no group, though the problem is scored by groups"


def faults_in_limits(definition: Definition, slot: Slot) -> Iterator[str]:
    if definition.time_limit_ms and definition.time_limit_ms < MIN_TIME_MS:
        yield f"the time limit of {definition.time_limit_ms} ms leaves a solution no time to start"
    if PYTHON.key not in (definition.solution_languages or [PYTHON.key]):
        return
    idle = prepare_tool(slot, Program(PYTHON.key, "pass"), "an empty program")
    needed_mib = runner.run(slot, idle, b"", ROOMY, io.BytesIO()).memory_kib / 1024
    if needed_mib + MIN_SPARE_MIB > definition.memory_limit_mib:
        yield (
            f"the memory limit of {definition.memory_limit_mib} MiB leaves no room for a "
            f"solution: Python itself needs {math.ceil(needed_mib)} MiB"
        )


def findings_on_checker(
    slot: Slot, built: Definition, task: Task, is_proven: bool, is_whole: bool
) -> Iterator[Finding]:
    """Checks that a custom checker can be passed, and that it rejects careless solutions.

    `is_proven` says that a right solver has been judged by it, and `is_whole` that no test was left
    out.
    """
    checker = task.tests[0].checker
    if not isinstance(checker, CustomChecker):
        return
    if built.kind.compares_output and not is_proven:
        with suppress(ToolError):
            yield from unless_an_answer_passes(slot, built, task)
            is_proven = True
    for printing, source in CARELESS_SOLUTIONS.items():
        result = grade(slot, task, Program(PYTHON.key, source))
        is_proven |= result.verdict is not Verdict.JE
        if result.verdict in (Verdict.JE, Verdict.AC):
            outcome = result.judge_error or "the checker accepts it on every test"
            # Where scores differ, doing nothing may be allowed and worth little.
            full = sum(group.points for group in task.groups)
            is_error = result.verdict is Verdict.AC and result.score >= full and is_whole
            yield Finding(is_error, f"for a solution that prints {printing}, {outcome}")
    if not is_proven:
        yield Finding(True, f"no solution that was tried can be judged: {result.judge_error}")


@step
def accepts_own_answer(slot: Slot, test: Test) -> bool:
    with memory_file() as output, test.answer.open("rb") as answer:
        shutil.copyfileobj(answer, output)
        return check_output(slot, test, output).is_accepted


def unless_an_answer_passes(slot: Slot, built: Definition, task: Task) -> Iterator[Finding]:
    """Yields a finding if the checker rejects every answer that is tried as an output.

    An answer may be only a hint for the checker, so this is an error only if the statement shows
    one.
    """
    if any(accepts_own_answer(slot, test) for test in task.tests[:TRIED_ANSWERS]):
        return
    is_shown = any(
        case.is_sample and case.shown_answer is None and not is_blank(test.answer)
        for case, test in zip(built.cases, task.tests, strict=True)
    )
    yield Finding(
        is_shown,
        f"the checker rejects the problem's own answers, from that of {task.tests[0].name} on, and "
        "no right solution shows that it can be passed; mend it, or add one",
    )
