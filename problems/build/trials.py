"""Runs a problem's solvers, and checks that each gets the verdicts that its label promises."""

import dataclasses
import functools
from collections.abc import Callable
from dataclasses import dataclass

from grader.compiler import prepare
from grader.grade import oversize
from grader.languages.catalog import LANGUAGES, PYPY, PYTHON
from grader.languages.runnable import Runnable
from grader.results import Award, TestResult
from grader.slot import Slot
from grader.verdicts import Verdict
from problems.build import builder
from problems.build.findings import Findings
from problems.definition import ACCEPTED, UNSURE, Definition, ProblemError, Solver

FAILURES = {Verdict.WA, Verdict.TLE, Verdict.MLE, Verdict.OLE, Verdict.RTE}
CRASHES = {Verdict.RTE, Verdict.MLE, Verdict.OLE}
# For each label, the verdicts of which a solver must get at least one.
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
FINDINGS_PER_SOLVER = 3
# How many times faster this host may be than the one on which a label was given.
HOST_SPEEDUP = 5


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
class Trial:
    """The results of one solver on every test."""

    results: list[TestResult]
    # A sentence for each test that it fails.
    failures: list[str]

    @property
    def verdicts(self) -> set[Verdict]:
        """The verdicts that the solver got, other than AC."""
        return {result.verdict for result in self.results} - {Verdict.AC}

    @property
    def slowest_ms(self) -> int:
        return max(result.cpu_ms for result in self.results)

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


def tries_other_seed(solver: Solver, is_brief: bool) -> bool:
    """Whether to run the solver under a second hash seed, as it may rely on the order of a set."""
    is_python = LANGUAGES[solver.program.language].is_python
    return solver.label == ACCEPTED and is_python and not is_brief


class Trials:
    def __init__(
        self,
        built: Definition,
        slot: Slot,
        findings: Findings,
        step: Callable[[str], None],
        *,
        is_brief: bool,
        is_whole: bool,
    ) -> None:
        self.definition = built
        self.task = builder.task_of(built)
        self.slot = slot
        self.findings = findings
        self.step = step
        self.is_brief = is_brief
        self.is_whole = is_whole
        self.works_here = functools.cache(functools.partial(builder.works_here, slot))
        self.rows: list[Row] = []
        self.passing: list[Solver] = []

    def check(self, solver: Solver) -> None:
        if solver.label != ACCEPTED and solver.label not in REQUIRED:
            return self.findings.warn(f"{solver.name} is skipped: its label is not a known one")
        if not self.works_here(solver.program.language):
            name = LANGUAGES[solver.program.language].name
            return self.findings.warn(f"{solver.name} is skipped: {name} does not run here")
        try:
            runnable = builder.compiled(self.slot, self.definition, solver)
        except ProblemError as error:
            return self.findings.error(str(error), is_harmless=True)
        trial = self.run_tests(solver, runnable)
        if solver.label == ACCEPTED and (refusal := oversize(self.task, solver.program)):
            self.findings.error(f"{solver.name} would get CE. {refusal.message}")
        if trial.lacks_module:
            return self.findings.warn(
                f"{solver.name} is skipped: it imports something that is not here"
            )
        cells = tuple(Cell(result.verdict, result.cpu_ms) for result in trial.results)
        self.rows.append(Row(solver.name, solver.label, solver.is_reference, cells))
        if not trial.fits(solver.label) and self.fits_on_pypy(solver, trial):
            return self.findings.warn(
                f"{solver.name} misses the time limit only on CPython; it does as labelled on "
                "PyPy, on which juries often time Python"
            )
        if solver.label != ACCEPTED:
            return self.check_label(solver, trial)
        prefix = ""
        if not trial.failures and tries_other_seed(solver, self.is_brief):
            profile = dataclasses.replace(runnable.profile, hash_seed=OTHER_HASH_SEED)
            trial = self.run_tests(solver, dataclasses.replace(runnable, profile=profile))
            prefix = "under another hash seed, "
        is_only_slow = trial.verdicts == {Verdict.TLE}
        self.passing += [solver] * (not trial.failures)
        for failure in trial.failures[:FINDINGS_PER_SOLVER]:
            self.findings.error(prefix + failure, is_only_slow)
        if len(trial.failures) > FINDINGS_PER_SOLVER:
            self.findings.error(
                f"{solver.name} fails {len(trial.failures)} tests in all", is_only_slow
            )

    def fits_on_pypy(self, solver: Solver, trial: Trial) -> bool:
        if solver.program.language != PYTHON.key or Verdict.TLE not in trial.verdicts:
            return False
        if not self.works_here(PYPY.key):
            self.findings.warn(
                f"{solver.name} may be too slow only on CPython: juries often time Python on PyPy, "
                "which is not installed here"
            )
            return False
        program = self.task.as_run(dataclasses.replace(solver.program, language=PYPY.key))
        runnable = prepare(self.slot, program)
        if not isinstance(runnable, Runnable):
            return False
        return self.run_tests(solver, runnable).fits(solver.label)

    def run_tests(self, solver: Solver, runnable: Runnable) -> Trial:
        limits, trial = self.task.limits, Trial([], [])
        if solver.label == ACCEPTED:
            limits = dataclasses.replace(limits, time_ms=builder.generous_time_ms(limits.time_ms))
        own_limit_ms = runnable.limits_for(self.task.limits).time_ms
        known: dict[object, tuple[TestResult, str]] = {}
        for test in self.task.tests:
            if test.content not in known:
                known[test.content] = builder.judge_and_explain(self.slot, runnable, test, limits)
            result, failure = known[test.content]
            if result.verdict is Verdict.TLE:
                limits = self.task.limits  # After one timeout, give no more extra time.
            elif result.verdict is Verdict.AC and result.cpu_ms > own_limit_ms:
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
                self.findings.warn(f"{labelled}, and also gets {' and '.join(sorted(others))}")
        elif not self.is_whole:
            return  # The test that it fails may be one that was left out.
        elif self.may_be_slow_elsewhere(solver, trial):
            self.findings.warn(
                f"{labelled}, but fits the limit on this host, with {trial.slowest_ms} of "
                f"{self.limit_ms_of(solver)} ms; lower the limit if it must fail here"
            )
        elif trial.verdicts:
            self.findings.error(f"{labelled}, but only gets {' and '.join(sorted(trial.verdicts))}")
        else:
            self.findings.error(f"{labelled}, but passes every test")

    def limit_ms_of(self, solver: Solver) -> int:
        return LANGUAGES[solver.program.language].allowance.applied_to(self.task.limits).time_ms

    def may_be_slow_elsewhere(self, solver: Solver, trial: Trial) -> bool:
        """Whether a solver that was meant to be too slow might be so on a slower host.

        If so, its passing here is no fault of the problem.
        """
        required, limit_ms = REQUIRED[solver.label], self.limit_ms_of(solver)
        if Verdict.TLE not in required or HOST_SPEEDUP * trial.slowest_ms < limit_ms:
            return False
        # If the label allows any failure, blame time only when a right solver is much faster.
        right_ms = (max(x.cpu_ms for x in row.cells) for row in self.rows if row.label == ACCEPTED)
        return Verdict.WA not in required or trial.slowest_ms > 2 * min(right_ms, default=0)
