"""`cairn shrink`: finds the smallest input that breaks a solution."""

import argparse
import dataclasses
import json
from pathlib import Path

from grader.grade import grade, self_test, start_of
from grader.results import CompileError
from grader.slot import Slot
from grader.tasks import Program
from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.grade import package_for, read_program
from judge.cli.local import found_in, progress_bar
from judge.cli.texts import printable
from problems.analysis.budget import Budget
from problems.analysis.search.smallest import BUDGET_S, Search, find_smallest, no_search_reason
from problems.build import answer_faults, builder
from problems.definition import Definition


def run(arguments: argparse.Namespace) -> int:
    program = read_program(arguments.file, arguments.language)
    if isinstance(program, CompileError):
        raise CommandFailed(f"{arguments.file}: {program.message}")
    with found_in(arguments.problem) as (found, slot, workspace):
        definition = package_for(arguments.file, found, arguments.problem).read(workspace)
        answer_faults.refuse(definition.doubts)
        if reason := no_search_reason(definition):
            raise CommandFailed(f"there can be no search: {reason}")
        self_test(slot, program.language)
        if definition.time_limit_ms is None:
            definition = builder.complete(definition, slot, workspace)
        with progress_bar() as on_progress:
            budget = Budget(BUDGET_S, slot, on_progress)

            def failed_test() -> Path | None:
                with budget.paused():
                    return first_failed(definition, slot, workspace, program)

            samples = [each.input for each in definition.cases if each.is_sample]
            parts = (definition, slot, workspace, program, budget, failed_test)
            search = find_smallest(*parts, samples=samples)
        if arguments.json:
            print(json.dumps(as_json(search)))
        else:
            print(*map(printable, as_lines(search)), sep="\n")
    return CHECK_FAILED if search.failure else ALL_WELL


def first_failed(
    definition: Definition, slot: Slot, workspace: Path, program: Program
) -> Path | None:
    cases = tuple(case for case in definition.cases if case.is_sample or not definition.hides_tests)
    shown = dataclasses.replace(definition, cases=cases, groups=())
    task = builder.task_of(builder.complete(shown, slot, workspace))
    failed = grade(slot, task, program).failed_test
    return next((test.input for test in task.tests if failed and test.name == failed.name), None)


def as_json(search: Search) -> dict[str, object]:
    found: dict[str, object] = dict.fromkeys(("input", "expected", "actual", "verdict"))
    if failure := search.failure:
        found = {
            "input": failure.test.input.read_text("utf-8", "replace"),
            "expected": failure.test.answer.read_text("utf-8", "replace"),
            "actual": failure.output.read_text("utf-8", "replace"),
            "verdict": failure.result.verdict,
        }
    return {"found": bool(failure), **found, "inputs_tried": search.inputs_tried}


def as_lines(search: Search) -> list[str]:
    failure = search.failure
    if failure is None:
        return [f"No failing input was found among the {search.inputs_tried} that were tried."]
    result = failure.result
    lines = [f"{result.verdict.label} on this input. {result.ending.describe()}".strip()]
    files = {"input": failure.test.input, "expected": failure.test.answer, "output": failure.output}
    for title, path in files.items():
        with path.open("rb") as file:
            text = start_of(file)
        lines += [f"  {title}", *(f"    {line}" for line in text.splitlines() or ["(nothing)"])]
    if result.checker_message:
        lines += ["  checker", f"    {result.checker_message}"]
    return lines
