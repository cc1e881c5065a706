"""Makes a problem gradable: its answers and its time limit come from running its solvers."""

import dataclasses
import functools
import math
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from grader import running
from grader.compiling import Runnable, prepare
from grader.grading import judge_into, judge_test, self_test
from grader.results import Run, TestResult
from grader.sandbox.errors import CannotSandbox
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import CustomChecker, Limits, Task, Test
from grader.tools import ToolError, prepare_tool
from grader.verdicts import Verdict
from problems.checking import checker_of, mismatch
from problems.definition import ACCEPTED, Case, CheckerKind, Definition, ProblemError, Role, Solver

# The reference makes answers under generous limits, since it may be what the real ones come from.
REFERENCE_TIME_MS = 60_000
REFERENCE_OUTPUT_MIB = 1024
GENEROUS_FACTOR, GENEROUS_LEAST_MS = 4, 10_000


class ReferenceFailed(ProblemError):
    def __init__(self, message: str, verdict: Verdict) -> None:
        super().__init__(message)
        self.verdict = verdict


def complete(
    definition: Definition, slot: Slot, workspace: Path, on_run: Callable[[], None] = lambda: None
) -> Definition:
    """Fills in missing answers and a missing time limit. With none missing, nothing is run."""
    needs_limit = definition.time_limit_ms is None
    if definition.checker_kind is CheckerKind.INTERACTIVE:
        definition = with_empty_answers(definition, workspace)
    if not needs_limit and all(case.answer for case in definition.cases):
        return definition
    reference = choose_reference(definition, slot)
    runnable = compiled(slot, reference)
    cases, slowest_ms = [], 0
    for case in definition.cases:
        if needs_limit or case.answer is None:
            made, cpu_ms = run_reference(definition, slot, runnable, case, workspace)
            slowest_ms = max(slowest_ms, cpu_ms)
            if case.answer is None:
                case = dataclasses.replace(case, answer=made, is_answer_computed=True)
            on_run()
        cases.append(case)
    solvers = (
        dataclasses.replace(solver, is_reference=solver is reference)
        for solver in definition.solvers
    )
    return dataclasses.replace(
        definition,
        cases=tuple(cases),
        solvers=tuple(solvers),
        time_limit_ms=definition.time_limit_ms or time_limit_for(definition, slowest_ms),
    )


def with_empty_answers(definition: Definition, workspace: Path) -> Definition:
    """An interactor is given an answer file, but there is no output to make one from."""
    empty = new_file(workspace)
    cases = (
        case if case.answer else dataclasses.replace(case, answer=empty, is_answer_computed=True)
        for case in definition.cases
    )
    return dataclasses.replace(definition, cases=tuple(cases))


def run_reference(
    definition: Definition,
    slot: Slot,
    runnable: Runnable,
    case: Case,
    workspace: Path,
    is_patient: bool = True,
) -> tuple[Path, int]:
    """Returns its output and its CPU time."""
    time_ms = definition.time_limit_ms or REFERENCE_TIME_MS
    if is_patient and definition.time_limit_ms:
        time_ms = generous_time_ms(time_ms)
    limits = Limits(time_ms, definition.memory_limit_mib, REFERENCE_OUTPUT_MIB)
    made = new_file(workspace)
    run: Run | TestResult
    if definition.checker_kind is CheckerKind.INTERACTIVE:
        run = judge_test(slot, runnable, as_test(definition, case), limits)
    else:
        with made.open("wb") as output:
            run = running.run(slot, runnable, case.input, limits, output)
    if run.verdict is not Verdict.AC:
        failure = f"the reference gets {run.verdict} on {case.name}. {run.ending.describe()}"
        raise ReferenceFailed(failure.strip(), run.verdict)
    return made, run.cpu_ms


def generous_time_ms(time_limit_ms: int) -> int:
    """Long enough to learn by how much a right solution misses the limit."""
    return max(GENEROUS_FACTOR * time_limit_ms, GENEROUS_LEAST_MS)


def time_limit_for(definition: Definition, slowest_ms: int) -> int:
    step_ms = definition.time_step_ms
    return max(1, math.ceil(slowest_ms * definition.time_multiplier / step_ms)) * step_ms


def new_file(workspace: Path) -> Path:
    with tempfile.NamedTemporaryFile(dir=workspace, delete=False) as file:
        return Path(file.name)


def build(
    definition: Definition, slot: Slot, workspace: Path, on_run: Callable[[], None] = lambda: None
) -> Definition:
    """Completes a problem, and insists that every right solver that runs here passes every test."""
    built = complete(definition, slot, workspace, on_run)
    task = task_of(built)
    for solver in right_solvers(built, slot):
        runnable = compiled(slot, solver)
        for test in task.tests:
            if failure := judge_and_explain(slot, runnable, test, task.limits)[1]:
                raise ProblemError(f"on {test.name}, {solver.name} {failure}")
            on_run()
    return built


def judge_and_explain(
    slot: Slot, runnable: Runnable, test: Test, limits: Limits
) -> tuple[TestResult, str]:
    """With the result, what the solver did wrong, in words that follow its name."""
    with memory_file() as output, test.answer.open("rb") as answer:
        result = judge_into(slot, runnable, test, limits, output)
        if result.verdict is Verdict.AC:
            return result, ""
        if result.verdict is not Verdict.WA:
            return result, f"gets {result.verdict}. {result.ending.describe()}".strip()
        is_interactive = isinstance(test.checker, CustomChecker) and test.checker.is_interactive
        failure = "is rejected" if is_interactive else mismatch(output, answer, test.checker)
        said = f" (the checker says: {result.checker_message})" if result.checker_message else ""
        return result, failure + said


def task_of(built: Definition) -> Task:
    assert built.time_limit_ms is not None
    limits = Limits(built.time_limit_ms, built.memory_limit_mib, built.output_limit_mib)
    return Task(tuple(as_test(built, case) for case in built.cases), limits, built.groups)


def as_test(definition: Definition, case: Case) -> Test:
    assert case.answer is not None
    program = definition.program_of(Role.CHECKER)
    checker = checker_of(definition.checker_kind, case.checker_flags, program)
    return Test(case.name, case.input, case.answer, checker, case.group)


def right_solvers(definition: Definition, slot: Slot) -> Iterator[Solver]:
    """Those that run here, with the named reference first."""
    works = functools.cache(functools.partial(works_here, slot))
    for solver in sorted(definition.solvers, key=lambda solver: not solver.is_reference):
        if solver.label == ACCEPTED and works(solver.program.language):
            yield solver


def works_here(slot: Slot, language: str) -> bool:
    try:
        self_test(slot, language)
    except CannotSandbox:
        return False
    return True


def choose_reference(definition: Definition, slot: Slot) -> Solver:
    for solver in right_solvers(definition, slot):
        if solver.is_reference or isinstance(prepare(slot, solver.program), Runnable):
            return solver
    unanswered = next((case for case in definition.cases if case.answer is None), None)
    missing = f"{unanswered.name} has no answer" if unanswered else "it states no time limit"
    raise ProblemError(f"{missing}, and the problem has no accepted solution that runs here")


def compiled(slot: Slot, solver: Solver) -> Runnable:
    try:
        return prepare_tool(slot, solver.program, solver.name)
    except ToolError as error:
        raise ProblemError(str(error)) from None
