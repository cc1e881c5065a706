"""Decides whether a problem is fit to publish."""

import dataclasses
import functools
import re
from dataclasses import dataclass
from pathlib import Path

from grader.languages.catalog import LANGUAGES
from grader.sandbox.libraries import allowed_among
from grader.slot import Slot
from problems.build import answer_faults, builder, exercise_faults, precision, setup_faults
from problems.build.findings import Finding, Findings
from problems.build.generators import with_inputs
from problems.build.inspector import Inspector
from problems.build.trials import Row, Trials, tries_other_seed
from problems.definition import (
    ACCEPTED,
    Definition,
    OnProgress,
    ProblemError,
    Role,
    Solver,
)
from problems.exercises import data_files
from problems.inputspec.spec import unreached_bounds
from problems.statements.pictures import pictures_missing_from

# Lets verifying go on, where no limit is stated and none can be derived.
STAND_IN_TIME_MS = 2500
ASKS_FOR_ROUNDING = re.compile(r"(?i)\bround(ed|ing)?\b.{0,80}\b(decimal|digit|place)")


@dataclass(frozen=True)
class Verification:
    findings: tuple[Finding, ...]
    rows: tuple[Row, ...]
    # The problem with every answer filled in. None if a test was left out or it has no time limit.
    built: Definition | None = None
    proposed_time_limit_ms: int | None = None
    # The name of the test in each column of `rows`, keyed by the test's number from 1.
    tests: dict[int, str] = dataclasses.field(default_factory=dict)

    @property
    def is_sound(self) -> bool:
        return not any(finding.is_error for finding in self.findings)


def verify(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    on_progress: OnProgress = lambda *_: None,
    is_brief: bool = False,
) -> Verification:
    """Builds a problem, runs its solvers and collects the findings.

    If brief, only right solvers are run: under one hash seed, and only until they are too slow.
    """
    verifier = Verifier(definition, slot, workspace, on_progress, is_brief)
    with verifier.findings.reporting():
        definition = verifier.definition = builder.with_file_tests(definition, slot, workspace)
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
    """Verifies a package's problem, and also checks that its texts have their pictures.

    A draft's texts can change after verifying, so publishing checks those.
    """
    found = verify(definition, slot, workspace, on_progress)
    errors = (Finding(True, text) for text in pictures_missing_from(definition))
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
        self.findings = Findings()
        self.rows: list[Row] = []
        # Whether the problem has a time limit and all its tests, each with an answer.
        self.is_whole = False
        self.steps_done = 0
        passes = 2 + sum(1 + tries_other_seed(solver, is_brief) for solver in self.solvers())
        self.step_count = passes * len(definition.cases)

    def step(self, doing: str) -> None:
        self.steps_done += 1
        self.on_progress(doing, self.steps_done, max(self.step_count, self.steps_done))

    def solvers(self) -> list[Solver]:
        """The solvers to run. A brief check skips wrong ones, as no verdict depends on them."""
        tried = (x for x in self.definition.solvers if x.label == ACCEPTED or not self.is_brief)
        return sorted(tried, key=lambda each: (not each.is_reference, each.label))

    def run(self) -> None:
        findings = self.findings
        for omission in self.definition.omissions:
            findings.warn(omission)
        for fault in (
            *self.definition.doubts,
            *setup_faults.faults_in_groups(self.definition),
            *data_files.faults_in(self.definition),
        ):
            findings.error(fault)
        if not self.definition.cases:
            raise ProblemError("the problem has no tests")
        for fault in setup_faults.faults_in_limits(self.definition, self.slot):
            findings.error(fault)
        for name in self.definition.libraries or ():
            if not allowed_among(self.slot.host.libraries, [name]):
                findings.warn(f"{name} is allowed, but not installed; see `cairn libraries add`")
        self.build()
        if self.definition.cases:
            self.check_built()

    def check_built(self) -> None:
        built, slot, findings = self.definition, self.slot, self.findings
        trials = Trials(
            built, slot, findings, self.step, is_brief=self.is_brief, is_whole=self.is_whole
        )
        self.rows, task = trials.rows, trials.task
        for fault in (
            *answer_faults.faults_in(task),
            *exercise_faults.faults_in(built, slot, task),
        ):
            findings.error(fault)
        for remark in answer_faults.stray_space_in(built):
            findings.warn(remark)
        for solver in self.solvers():
            with findings.reporting():
                trials.check(solver)
        right_ones = sum(row.label == ACCEPTED for row in self.rows)
        if right_ones < 2:
            lack = "only one right solution" if right_ones else "no right solution"
            findings.warn(f"the problem has {lack}, so nothing confirms its answers")
        if fault := precision.too_coarse(slot, task, [each.program for each in trials.passing]):
            is_meant = ASKS_FOR_ROUNDING.search(built.statement)
            advice = "give the answers more digits, or widen the tolerance"
            findings.append(Finding(not is_meant, f"{fault}; {advice}"))
        findings += setup_faults.findings_on_checker(
            slot, built, task, right_ones > 0, self.is_whole
        )

    def build(self) -> None:
        """Makes inputs, answers and the time limit.

        Faulty tests are left out, to check the rest.
        """
        count, slot, workspace = len(self.definition.cases), self.slot, self.workspace
        on_made = functools.partial(self.on_progress, "Generating inputs", 0, 1)
        self.definition = with_inputs(
            self.definition, slot, workspace, on_made, self.findings.fault
        )
        for doubt in self.definition.doubts:
            self.findings.error(doubt)
        with self.findings.reporting():
            self.check_inputs()
        on_run = functools.partial(self.step, "Running the right solutions")
        built = builder.with_answers(self.definition, slot, workspace, on_run, self.findings.fault)
        if built.time_limit_ms is None and built.cases:
            with self.findings.reporting():
                built = builder.with_time_limit(built, slot, on_run)
        self.is_whole = len(built.cases) == count and built.time_limit_ms is not None
        time_limit_ms = built.time_limit_ms or STAND_IN_TIME_MS
        self.definition = dataclasses.replace(built, time_limit_ms=time_limit_ms)

    def check_inputs(self) -> None:
        inspector = Inspector(self.definition, self.slot, self.workspace)
        usable = [validator.tool for validator in inspector.validators]
        for tool in self.definition.tools:
            if tool.role is Role.VALIDATOR and tool not in usable:
                name = LANGUAGES[tool.program.language].name
                self.findings.warn(
                    f"the validator {tool.name} is skipped: {name} does not run here"
                )
        if not (inspector.spec or usable or inspector.has_calls):
            self.findings.warn(
                "the problem has no input spec or validator, so its inputs are unchecked"
            )
        if inspector.has_calls and (fault := exercise_faults.fault_in_spec(inspector)):
            self.findings.warn(fault)
        valid = []
        for case in self.definition.cases:
            if fault := inspector.fault_in_input(case):
                self.findings.error(f"the input of {case.name} is invalid: {fault}")
            else:
                valid.append(case)
            self.step("Validating inputs")
        self.definition = dataclasses.replace(self.definition, cases=tuple(valid))
        for sentence in unreached_bounds(inspector.readings):
            self.findings.warn(sentence[0].lower() + sentence[1:].removesuffix("."))

    def proposal(self) -> int | None:
        allowances = {
            each.name: LANGUAGES[each.program.language].allowance
            for each in self.definition.solvers
        }
        right = (row for row in self.rows if row.label == ACCEPTED)
        times = [allowances[row.name].stated_ms(cell.cpu_ms) for row in right for cell in row.cells]
        return builder.time_limit_for(self.definition, max(times)) if times else None
