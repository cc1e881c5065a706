"""Decides whether a problem is fit to publish."""

import dataclasses
import functools
import io
import math
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from grader import running
from grader.compiling import prepare
from grader.errors import StatedError
from grader.grading import check_output, grade
from grader.languages import LANGUAGES, PYPY, PYTHON
from grader.results import Award, TestResult
from grader.runnable import Runnable
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import CustomChecker, Limits, Program, Rule, Task
from grader.tools import ToolError, prepare_tool
from grader.verdicts import Verdict
from problems import answers, building, precision
from problems.definition import (
    ACCEPTED,
    UNSURE,
    Definition,
    OnProgress,
    ProblemError,
    Role,
    Solver,
    Translation,
)
from problems.generating import with_inputs
from problems.inputspec.spec import unreached_bounds
from problems.inspecting import Inspector
from problems.pictures import missing_pictures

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
# Lets verifying go on, where no limit is stated and none can be derived.
STAND_IN_TIME_MS = 2500
LEAST_ROOMY_MIB, LEAST_SPARE_MIB = 256, 4
ASKS_FOR_ROUNDING = re.compile(r"(?i)\bround(ed|ing)?\b.{0,80}\b(decimal|digit|place)")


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
    # With every answer filled in. None if a test had to be left out.
    built: Definition | None = None
    proposed_time_limit_ms: int | None = None
    # The tests of the rows' cells, by their numbers from 1.
    tests: dict[int, str] = dataclasses.field(default_factory=dict)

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
    """If brief, only right solutions are run: under one hash seed, and until they are too slow."""
    verifier = Verifier(definition, slot, workspace, on_progress, is_brief)
    with verifier.reporting():
        verifier.run()
    findings = sorted(dict.fromkeys(verifier.findings), key=lambda finding: not finding.is_error)
    left = iter(enumerate(definition.cases, start=1))
    tests = {
        next(number for number, each in left if each.name == case.name): case.name
        for case in verifier.definition.cases
    }
    built = verifier.definition if verifier.is_whole else None
    return Verification(tuple(findings), tuple(verifier.rows), built, verifier.proposal(), tests)


def verify_package(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    on_progress: OnProgress = lambda *_: None,
) -> Verification:
    """Its texts too. A draft's can change after verifying, so publishing checks those."""
    found = verify(definition, slot, workspace, on_progress)
    main = Translation(definition.language, definition.title, definition.statement)
    missing = missing_pictures(
        (main, *definition.translations),
        definition.hints,
        definition.editorial,
        {asset.name for asset in definition.assets},
    )
    errors = (Finding(True, text) for text in dict.fromkeys(missing))
    return dataclasses.replace(found, findings=(*errors, *found.findings))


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
        # Whether it has its limit and all its tests, each with an answer.
        self.is_whole = False
        self.passing: list[Solver] = []
        self.works_here = functools.cache(functools.partial(building.works_here, slot))
        self.steps_done = 0
        passes = 2 + sum(1 + self.tries_other_seed(solver) for solver in self.solvers())
        self.step_count = passes * len(definition.cases)

    def error(self, text: str, is_harmless: bool = False) -> None:
        self.findings.append(Finding(True, text, is_harmless))

    def warn(self, text: str) -> None:
        self.findings.append(Finding(False, text))

    def step(self, doing: str) -> None:
        self.steps_done += 1
        self.on_progress(doing, self.steps_done, max(self.step_count, self.steps_done))

    def fault(self, error: StatedError) -> None:
        self.error(str(error))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """A check that cannot be finished is a finding, and the next one is still made."""
        try:
            yield
        except (ProblemError, ToolError) as error:
            self.fault(error)

    def solvers(self) -> list[Solver]:
        """How the wrong ones fail casts no doubt on any verdict."""
        tried = (x for x in self.definition.solvers if x.label == ACCEPTED or not self.is_brief)
        return sorted(tried, key=lambda each: (not each.is_reference, each.label))

    def run(self) -> None:
        self.check_shape()
        if not self.definition.cases:
            raise ProblemError("the problem has no tests")
        self.check_limits()
        self.build()
        if not self.definition.cases:
            return
        task = building.task_of(self.definition)
        for fault in answers.faults_in(task):
            self.error(fault)
        if remark := answers.stray_space_in(self.definition):
            self.warn(remark)
        for solver in self.solvers():
            with self.reporting():
                self.check_solver(solver, task)
        right_ones = sum(row.label == ACCEPTED for row in self.rows)
        if right_ones < 2:
            lack = "only one right solution" if right_ones else "no right solution"
            self.warn(f"the problem has {lack}, so nothing confirms its answers")
        self.check_precision(task)
        self.check_checker(task, is_proven=right_ones > 0)

    def build(self) -> None:
        """Leaves out each test that is at fault, so that the others can still be checked."""
        count, slot, workspace = len(self.definition.cases), self.slot, self.workspace
        on_made = functools.partial(self.on_progress, "Generating inputs", 0, 1)
        self.definition = with_inputs(self.definition, slot, workspace, on_made, self.fault)
        for doubt in self.definition.doubts:
            self.error(doubt)
        with self.reporting():
            self.check_inputs()
        on_run = functools.partial(self.step, "Running the right solutions")
        built = building.with_answers(self.definition, slot, workspace, on_run, self.fault)
        if built.time_limit_ms is None and built.cases:
            with self.reporting():
                built = building.with_time_limit(built, slot, on_run)
        self.is_whole = len(built.cases) == count and built.time_limit_ms is not None
        time_limit_ms = built.time_limit_ms or STAND_IN_TIME_MS
        self.definition = dataclasses.replace(built, time_limit_ms=time_limit_ms)

    def check_limits(self) -> None:
        definition = self.definition
        if PYTHON.key not in (definition.solution_languages or [PYTHON.key]):
            return
        idle = prepare_tool(self.slot, Program(PYTHON.key, "pass"), "an empty program")
        roomy = Limits(STAND_IN_TIME_MS, LEAST_ROOMY_MIB)
        needed_mib = running.run(self.slot, idle, b"", roomy, io.BytesIO()).memory_kib / 1024
        if needed_mib + LEAST_SPARE_MIB > definition.memory_limit_mib:
            self.error(
                f"the memory limit of {definition.memory_limit_mib} MiB leaves no room for a "
                f"solution: Python itself needs {math.ceil(needed_mib)} MiB"
            )

    def check_precision(self, task: Task) -> None:
        right = [solver.program for solver in self.passing]
        if fault := precision.too_coarse(self.slot, task, right):
            is_meant = ASKS_FOR_ROUNDING.search(self.definition.statement)
            advice = "give the answers more digits, or widen the tolerance"
            self.findings.append(Finding(not is_meant, f"{fault}; {advice}"))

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
        usable = [validator.tool for validator in inspector.validators]
        for tool in self.definition.tools:
            if tool.role is Role.VALIDATOR and tool not in usable:
                name = LANGUAGES[tool.program.language].name
                self.warn(f"the validator {tool.name} is skipped: {name} does not run here")
        if not (inspector.spec or usable):
            self.warn("the problem has no input spec or validator, so its inputs are unchecked")
        valid = []
        for case in self.definition.cases:
            if fault := inspector.fault_in_input(case):
                self.error(f"the input of {case.name} is invalid: {fault}")
            else:
                valid.append(case)
            self.step("Validating inputs")
        self.definition = dataclasses.replace(self.definition, cases=tuple(valid))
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
        self.passing += [solver] * (not trial.failures)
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
        elif not self.is_whole:
            return  # The test that it fails may be one that was left out.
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
                # Where scores differ, doing nothing may be allowed and worth little.
                full = sum(group.points for group in task.groups)
                is_error = result.verdict is Verdict.AC and result.score >= full and self.is_whole
                text = f"for a solution that prints {printing}, {outcome}"
                self.findings.append(Finding(is_error, text))
        if not is_proven:
            self.error(f"no solution that was tried can be judged: {result.judge_error}")

    def proposal(self) -> int | None:
        times = [cell.cpu_ms for row in self.rows if row.label == ACCEPTED for cell in row.cells]
        return building.time_limit_for(self.definition, max(times)) if times else None

    def tries_other_seed(self, solver: Solver) -> bool:
        """A right solver's output could depend on the order of a set of strings."""
        is_python = LANGUAGES[solver.program.language].is_python
        return solver.label == ACCEPTED and is_python and not self.is_brief
