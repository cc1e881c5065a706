"""Faults in a problem's groups, limits and checker, which show without any of its solutions."""

import io
import math
import shutil
from collections.abc import Iterator
from contextlib import suppress

from grader import running
from grader.grading import check_output, grade
from grader.languages import PYTHON
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import CustomChecker, Limits, Program, Rule, Task
from grader.tools import ToolError, prepare_tool
from grader.verdicts import Verdict
from problems.definition import Definition
from problems.findings import Finding

# What beginners send. A checker must reject it, not crash on it.
CARELESS_SOLUTIONS = {"nothing": "pass", "words": "print('what? no idea')"}
ROOMY = Limits(time_ms=2500, memory_mib=256)
LEAST_SPARE_MIB = 4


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
    if PYTHON.key not in (definition.solution_languages or [PYTHON.key]):
        return
    idle = prepare_tool(slot, Program(PYTHON.key, "pass"), "an empty program")
    needed_mib = running.run(slot, idle, b"", ROOMY, io.BytesIO()).memory_kib / 1024
    if needed_mib + LEAST_SPARE_MIB > definition.memory_limit_mib:
        yield (
            f"the memory limit of {definition.memory_limit_mib} MiB leaves no room for a "
            f"solution: Python itself needs {math.ceil(needed_mib)} MiB"
        )


def findings_on_checker(
    slot: Slot, task: Task, is_proven: bool, is_whole: bool
) -> Iterator[Finding]:
    """Unless a right solution has proven it, the checker has to show that it runs at all."""
    first = task.tests[0]
    if not isinstance(first.checker, CustomChecker):
        return
    if not (is_proven or first.checker.is_interactive):
        with memory_file() as output, first.answer.open("rb") as answer, suppress(ToolError):
            shutil.copyfileobj(answer, output)
            check_output(slot, first, output)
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
