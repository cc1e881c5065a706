"""Decides whether a problem is fit to publish."""

import dataclasses
import functools
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.compiling import prepare
from grader.grading import check_output, grade
from grader.languages import LANGUAGES, PYPY, PYTHON
from grader.results import Award, TestResult
from grader.runnable import Runnable
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import CustomChecker, Program, Rule, Task
from grader.tools import ToolError
from grader.verdicts import Verdict
from problems import building
from problems.definition import ACCEPTED, UNSURE, Definition, OnProgress, ProblemError, Role, Solver
from problems.generating import with_inputs
from problems.inputspec.spec import unreached_bounds
from problems.inspecting import Inspector

FAILURES = {Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE}
CRASHES = {Verdict.RTE, Verdict.MLE, Verdict.OLE}
# For each label, the verdicts of which a solution must get at least one.
REQUIRED = {
    "wrong_answer": {Verdict.WA},
    "time_limit_exceeded": {Verdict.TLE},
    "run_time_error": CRASHES,
    "brute_force": {Verdict.TLE, *CRASHES},
    "rejected": FAILURES,
    "partially_accepted": FAILURES,
    UNSURE: set(Verdict),
}
OTHER_HASH_SEED = 20_011
# What beginners send. A checker must reject it, not crash on it.
CARELESS_SOLUTIONS = {"nothing": "pass", "words": "print('what? no idea')"}
FINDINGS_PER_SOLVER = 3


@dataclass(frozen=True)
class Finding:
    # A warning does not stop publishing.
    is_error: bool
    text: str
    # It is about one solution's speed or compiler here, and casts no doubt on any verdict.
    is_harmless: bool = False


@dataclass(frozen=True)
class Cell:
    verdict: Verdict
    cpu_ms: int


@dataclass(frozen=True)
class Row:
    name: str
    label: str
    is_reference: bool
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Verification:
    findings: tuple[Finding, ...]
    rows: tuple[Row, ...]
    # With every answer filled in. None if verifying did not get that far.
    built: Definition | None
    proposed_time_limit_ms: int | None

    @property
    def is_sound(self) -> bool:
        return not any(finding.is_error for finding in self.findings)


@dataclass(frozen=True)
class Trial:
    """One solution on every test."""

    results: list[TestResult]
    # In sentences.
    failures: list[str]

    @property
    def verdicts(self) -> set[Verdict]:
        """Other than AC."""
        return {result.verdict for result in self.results} - {Verdict.AC}

    @property
    def lacks_module(self) -> bool:
        return all(result.ending.is_failed_import for result in self.results)

    def fits(self, label: str) -> bool:
        if label == ACCEPTED:
            return not self.verdicts
        is_awarded = any(result.award != Award() for result in self.results)
        if label == UNSURE or (label == "partially_accepted" and is_awarded):
            return True
        return bool(self.verdicts & REQUIRED[label])


def verify(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    on_progress: OnProgress = lambda *_: None,
    is_brief: bool = False,
) -> Verification:
    """If brief, a solution is run no further once it is too slow, and under only one hash seed."""
    verifier = Verifier(definition, slot, workspace, on_progress, is_brief)
    try:
        verifier.run()
    except (ProblemError, ToolError) as error:
        verifier.error(str(error))
    findings = sorted(verifier.findings, key=lambda finding: not finding.is_error)
    return Verification(tuple(findings), tuple(verifier.rows), verifier.built, verifier.proposal())


class Verifier:
    def __init__(
        self,
        definition: Definition,
        slot: Slot,
        workspace: Path,
        on_progress: OnProgress,
        is_brief: bool,
    ) -> None:
        self.is_brief = is_brief
        self.definition = definition
        self.slot = slot
        self.workspace = workspace
        self.on_progress = on_progress
        self.findings: list[Finding] = []
        self.rows: list[Row] = []
        self.built: Definition | None = None
        self.works_here = functools.cache(functools.partial(building.works_here, slot))
        self.steps_done = 0
        passes = 2 + sum(1 + self.tries_other_seed(solver) for solver in definition.solvers)
        self.step_count = passes * len(definition.cases)

    def error(self, text: str, is_harmless: bool = False) -> None:
        self.findings.append(Finding(True, text, is_harmless))

    def warn(self, text: str) -> None:
        self.findings.append(Finding(False, text))

    def step(self, doing: str) -> None:
        self.steps_done += 1
        self.on_progress(doing, self.steps_done, max(self.step_count, self.steps_done))

    def run(self) -> None:
        if not self.definition.cases:
            raise ProblemError("the problem has no tests")
        self.check_shape()
        self.definition = with_inputs(
            self.definition,
            self.slot,
            self.workspace,
            lambda: self.on_progress("Generating inputs", 0, 1),
        )
        self.check_inputs()
        if any(finding.is_error for finding in self.findings):
            return
        built = building.complete(
            self.definition,
            self.slot,
            self.workspace,
            lambda: self.step("Running the right solutions"),
        )
        self.built, task = built, building.task_of(built)
        for solver in sorted(built.solvers, key=lambda each: (not each.is_reference, each.label)):
            self.check_solver(solver, task)
        right_ones = sum(row.label == ACCEPTED for row in self.rows)
        if right_ones < 2:
            lack = "only one right solution" if right_ones else "no right solution"
            self.warn(f"the problem has {lack}, so nothing confirms its answers")
        self.check_checker(task, is_proven=right_ones > 0)
        for doubt in built.doubts:
            self.error(doubt)

    def check_shape(self) -> None:
        definition = self.definition
        for omission in definition.omissions:
            self.warn(omission)
        used = {case.group for case in definition.cases}
        for group in definition.groups:
            if group.name not in used:
                self.error(f"the group {group.name} has no tests")
            worths = [case.points or 0 for case in definition.cases if case.group == group.name]
            if group.rule is Rule.SUM and round(sum(worths), 6) > round(group.points, 6):
                self.error(f"the tests of the group {group.name} are worth more than it is")
        ungrouped = [case for case in definition.cases if not (case.is_sample or case.group)]
        if definition.groups and ungrouped:
            self.error(
                f"{ungrouped[0].name} is in no group, though the problem is scored by groups"
            )

    def check_inputs(self) -> None:
        inspector = Inspector(self.definition, self.slot, self.workspace)
        running = [validator.tool for validator in inspector.validators]
        for tool in self.definition.tools:
            if tool.role is Role.VALIDATOR and tool not in running:
                name = LANGUAGES[tool.program.language].name
                self.warn(f"the validator {tool.name} is skipped: {name} does not run here")
        if not (inspector.spec or running):
            self.warn("the problem has no input spec or validator, so its inputs are unchecked")
        for case in self.definition.cases:
            if fault := inspector.fault_in_input(case):
                self.error(f"the input of {case.name} is invalid: {fault}")
            self.step("Validating inputs")
        for sentence in unreached_bounds(inspector.readings):
            self.warn(sentence[0].lower() + sentence[1:].removesuffix("."))

    def check_solver(self, solver: Solver, task: Task) -> None:
        if solver.label != ACCEPTED and solver.label not in REQUIRED:
            return self.warn(f"{solver.name} is skipped: its label is not a known one")
        if not self.works_here(solver.program.language):
            name = LANGUAGES[solver.program.language].name
            return self.warn(f"{solver.name} is skipped: {name} does not run here")
        try:
            runnable = building.compiled(self.slot, self.definition, solver)
        except ProblemError as error:
            return self.error(str(error), is_harmless=True)
        trial = self.run_tests(solver, runnable, task)
        if trial.lacks_module:
            return self.warn(f"{solver.name} is skipped: it imports something that is not here")
        cells = tuple(Cell(result.verdict, result.cpu_ms) for result in trial.results)
        self.rows.append(Row(solver.name, solver.label, solver.is_reference, cells))
        if not trial.fits(solver.label) and self.fits_on_pypy(solver, trial, task):
            return self.warn(
                f"{solver.name} misses the time limit only on CPython; it does as labelled on "
                "PyPy, on which juries often time Python"
            )
        if solver.label != ACCEPTED:
            return self.check_label(solver, trial)
        prefix = ""
        if not trial.failures and self.tries_other_seed(solver):
            profile = dataclasses.replace(runnable.profile, hash_seed=OTHER_HASH_SEED)
            trial = self.run_tests(solver, dataclasses.replace(runnable, profile=profile), task)
            prefix = "under another hash seed, "
        is_only_slow = trial.verdicts == {Verdict.TLE}
        for failure in trial.failures[:FINDINGS_PER_SOLVER]:
            self.error(prefix + failure, is_only_slow)
        if len(trial.failures) > FINDINGS_PER_SOLVER:
            self.error(f"{solver.name} fails {len(trial.failures)} tests in all", is_only_slow)

    def fits_on_pypy(self, solver: Solver, trial: Trial, task: Task) -> bool:
        if solver.program.language != PYTHON.key or Verdict.TLE not in trial.verdicts:
            return False
        if not self.works_here(PYPY.key):
            self.warn(
                f"{solver.name} may be too slow only on CPython: juries often time Python on PyPy, "
                "which is not installed here"
            )
            return False
        program = task.as_run(dataclasses.replace(solver.program, language=PYPY.key))
        runnable = prepare(self.slot, program)
        if not isinstance(runnable, Runnable):
            return False
        return self.run_tests(solver, runnable, task).fits(solver.label)

    def run_tests(self, solver: Solver, runnable: Runnable, task: Task) -> Trial:
        limits, trial = task.limits, Trial([], [])
        if solver.label == ACCEPTED:
            limits = dataclasses.replace(limits, time_ms=building.generous_time_ms(limits.time_ms))
        known: dict[object, tuple[TestResult, str]] = {}
        for test in task.tests:
            if test.content not in known:
                known[test.content] = building.judge_and_explain(self.slot, runnable, test, limits)
            result, failure = known[test.content]
            if result.verdict is Verdict.TLE:
                limits = task.limits  # One long wait has shown all that more of them would.
            elif result.verdict is Verdict.AC and result.cpu_ms > task.limits.time_ms:
                result = dataclasses.replace(result, verdict=Verdict.TLE)
                failure = f"takes {result.cpu_ms} ms, which is over the limit"
            trial.results.append(result)
            if failure:
                trial.failures.append(f"on {test.name}, {solver.name} {failure}")
            self.step(f"Running {solver.name}")
            if self.is_brief and result.verdict is Verdict.TLE:
                break
        return trial

    def check_label(self, solver: Solver, trial: Trial) -> None:
        labelled = f"{solver.name} is labelled {solver.label.replace('_', ' ')}"
        if trial.fits(solver.label):
            if others := trial.verdicts - REQUIRED[solver.label]:
                self.warn(f"{labelled}, and also gets {' and '.join(sorted(others))}")
        elif trial.verdicts:
            self.error(f"{labelled}, but only gets {' and '.join(sorted(trial.verdicts))}")
        else:
            self.error(f"{labelled}, but passes every test")

    def check_checker(self, task: Task, is_proven: bool) -> None:
        """Unless a right solution has proven it, the checker has to show that it runs at all."""
        first = task.tests[0]
        if not isinstance(first.checker, CustomChecker):
            return
        if not (is_proven or first.checker.is_interactive):
            with memory_file() as output, first.answer.open("rb") as answer, suppress(ToolError):
                shutil.copyfileobj(answer, output)
                check_output(self.slot, first, output)
                is_proven = True
        for printing, source in CARELESS_SOLUTIONS.items():
            result = grade(self.slot, task, Program(PYTHON.key, source))
            is_proven |= result.verdict is not Verdict.JE
            if result.verdict in (Verdict.JE, Verdict.AC):
                outcome = result.judge_error or "the checker accepts it on every test"
                self.warn(f"for a solution that prints {printing}, {outcome}")
        if not is_proven:
            self.error(f"no solution that was tried can be judged: {result.judge_error}")

    def proposal(self) -> int | None:
        times = [cell.cpu_ms for row in self.rows if row.label == ACCEPTED for cell in row.cells]
        return building.time_limit_for(self.definition, max(times)) if times else None

    def tries_other_seed(self, solver: Solver) -> bool:
        """A right solver's output could depend on the order of a set of strings."""
        is_python = LANGUAGES[solver.program.language].is_python
        return solver.label == ACCEPTED and is_python and not self.is_brief
