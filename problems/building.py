"""Makes a problem gradable: its answers and its time limit come from running its solvers."""

import dataclasses
import math
import tempfile
from pathlib import Path

from grader import running
from grader.checkers import TokenChecker
from grader.compiling import Runnable, prepare
from grader.grading import judge_test, self_test, start_of
from grader.results import CompileError
from grader.sandbox.errors import CannotSandbox
from grader.slot import Slot
from grader.tasks import Limits, Task, Test
from grader.verdicts import Verdict
from problems.definition import ACCEPTED, Case, Definition, ProblemError, Solver

# The reference makes answers under generous limits, since it may be what the real ones come from.
REFERENCE_TIME_MS = 60_000
REFERENCE_OUTPUT_MIB = 1024
QUOTED_CHARACTERS = 60


def complete(definition: Definition, slot: Slot, workspace: Path) -> Definition:
    """Fills in missing answers and a missing time limit. With none missing, nothing is run."""
    needs_limit = definition.time_limit_ms is None
    if not needs_limit and all(case.answer for case in definition.cases):
        return definition
    reference = choose_reference(definition, slot)
    runnable = compiled(slot, reference)
    limits = Limits(REFERENCE_TIME_MS, definition.memory_limit_mib, REFERENCE_OUTPUT_MIB)
    cases, slowest_ms = [], 0
    for case in definition.cases:
        if needs_limit or case.answer is None:
            with tempfile.NamedTemporaryFile(dir=workspace, delete=False) as file:
                made = Path(file.name)
            with made.open("wb") as output:
                run = running.run(slot, runnable, case.input, limits, output)
            if run.verdict is not Verdict.AC:
                raise ProblemError(
                    f"the reference {reference.name} gets {run.verdict} on {case.name}. "
                    f"{run.ending.describe()}".strip()
                )
            slowest_ms = max(slowest_ms, run.cpu_ms)
            case = dataclasses.replace(case, answer=case.answer or made)
        cases.append(case)
    step_ms = definition.time_step_ms
    derived_ms = max(1, math.ceil(slowest_ms * definition.time_multiplier / step_ms)) * step_ms
    solvers = (
        dataclasses.replace(solver, is_reference=solver is reference)
        for solver in definition.solvers
    )
    return dataclasses.replace(
        definition,
        cases=tuple(cases),
        solvers=tuple(solvers),
        time_limit_ms=definition.time_limit_ms or derived_ms,
    )


def build(definition: Definition, slot: Slot, workspace: Path) -> Definition:
    """Completes a problem, and insists that every right solver that runs here passes every test."""
    built = complete(definition, slot, workspace)
    task = task_of(built)
    for solver in right_solvers(built, slot):
        runnable = compiled(slot, solver)
        for test in task.tests:
            result = judge_test(slot, runnable, test, task.limits)
            if result.verdict is Verdict.WA:
                with test.answer.open("rb") as answer:
                    expected = start_of(answer)
                raise ProblemError(
                    f"on {test.name}, {solver.name} prints {quoted(result.output)} "
                    f"but the answer is {quoted(expected)}"
                )
            if result.verdict is not Verdict.AC:
                raise ProblemError(f"{solver.name} gets {result.verdict} on {test.name}")
    return built


def task_of(built: Definition) -> Task:
    assert built.time_limit_ms is not None
    limits = Limits(built.time_limit_ms, built.memory_limit_mib, built.output_limit_mib)
    return Task(tuple(map(as_test, built.cases)), limits)


def as_test(case: Case) -> Test:
    assert case.answer is not None
    return Test(case.name, case.input, case.answer, TokenChecker.from_flags(case.checker_flags))


def right_solvers(definition: Definition, slot: Slot) -> list[Solver]:
    """Those that run here, with the named reference first."""
    accepted = [solver for solver in definition.solvers if solver.label == ACCEPTED]
    languages = {solver.program.language for solver in accepted}
    working = {language for language in languages if works_here(slot, language)}
    return sorted(
        (solver for solver in accepted if solver.program.language in working),
        key=lambda solver: not solver.is_reference,
    )


def works_here(slot: Slot, language: str) -> bool:
    try:
        self_test(slot, language)
    except CannotSandbox:
        return False
    return True


def choose_reference(definition: Definition, slot: Slot) -> Solver:
    candidates = right_solvers(definition, slot)
    for solver in candidates:
        if solver.is_reference or isinstance(prepare(slot, solver.program), Runnable):
            return solver
    unanswered = next((case for case in definition.cases if case.answer is None), None)
    missing = f"{unanswered.name} has no answer" if unanswered else "it states no time limit"
    raise ProblemError(f"{missing}, and the problem has no accepted solution that runs here")


def compiled(slot: Slot, solver: Solver) -> Runnable:
    runnable = prepare(slot, solver.program)
    if isinstance(runnable, CompileError):
        reason = runnable.message.partition("\n")[0]
        raise ProblemError(f"{solver.name} does not compile: {reason}")
    return runnable


def quoted(text: str) -> str:
    text = text.strip()
    return repr(text if len(text) <= QUOTED_CHARACTERS else f"{text[:QUOTED_CHARACTERS]}…")
