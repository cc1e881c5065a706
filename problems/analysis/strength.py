"""How many faulty variants of the reference a problem's tests catch."""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from grader.compiler import breach_of_rules, prepare
from grader.grade import judge_test
from grader.languages.catalog import LANGUAGES
from grader.languages.runnable import Runnable
from grader.slot import Slot
from grader.tasks import Limits, Program, Test
from grader.tools import ToolError
from grader.verdicts import Verdict
from problems.analysis.budget import Budget
from problems.analysis.mutants import Variant, variants_of
from problems.analysis.search.scout import Terrain
from problems.analysis.search.smallest import search_on
from problems.build import builder
from problems.build.inspector import Inspector
from problems.definition import (
    Definition,
    OnProgress,
    ProblemError,
    Role,
    Solver,
)

# For each variant that the tests miss. Most are just as right, so the search is kept short.
SEARCH_BUDGET_S, ROUNDS = 5, 2


class Fate(StrEnum):
    CAUGHT = "caught"
    MISSED = "missed"
    # No input that was tried tells the variant from the reference, so it may be just as right.
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Judged:
    variant: Variant
    fate: Fate
    # The test that caught the variant; or, if it was missed, a new test that would have.
    test: Test | None = None
    inputs_tried: int = 0


@dataclass(frozen=True)
class Strength:
    solver_name: str
    variants: tuple[Judged, ...]
    # Why no new inputs could be tried on the variants that pass every test. Empty if they could.
    no_search_reason: str = ""

    def with_fate(self, fate: Fate) -> list[Judged]:
        return [judged for judged in self.variants if judged.fate is fate]


def measure_strength(
    definition: Definition, slot: Slot, workspace: Path, on_progress: OnProgress = lambda *_: None
) -> Strength:
    if not definition.cases:
        raise ProblemError("the problem has no tests")
    built = builder.complete(
        definition, slot, workspace, lambda: on_progress("Computing answers", 0, 1)
    )
    solver, task = python_reference(built, slot), builder.task_of(built)
    variants = variants_of(solver.program.source)
    if built.must_use or built.must_not_use:
        # One that breaks a rule says nothing about the tests.
        variants = [x for x in variants if not breach_of_rules(slot, x.source, built.setup)]
    trial = Trial(slot, task.as_run(solver.program), task.limits, on_progress, len(variants))
    tests = list(task.tests)
    if failed := trial.first_failure(solver.program.source, tests):
        raise ProblemError(f"{solver.name} itself fails {failed.name}; verify the problem first")
    samples = [case.input for case in built.cases if case.is_sample]
    terrain = Terrain(Inspector(built, slot, workspace), samples, first_seed=1)
    reason = no_search_reason(built)
    judged = []
    for trial.done, variant in enumerate(variants):
        if catcher := trial.first_failure(variant.source, tests):
            # What caught one variant is likely to catch the next.
            tests.insert(0, tests.pop(tests.index(catcher)))
            judged.append(Judged(variant, Fate.CAUGHT, catcher))
        elif reason:
            judged.append(Judged(variant, Fate.UNDECIDED))
        else:
            program = dataclasses.replace(solver.program, source=variant.source)
            budget = Budget(SEARCH_BUDGET_S, slot, lambda *_: trial.step())
            found = search_on(terrain, program, budget, rounds=ROUNDS)
            witness = found.failure.test if found.failure else None
            fate = Fate.MISSED if witness else Fate.UNDECIDED
            judged.append(Judged(variant, fate, witness, found.inputs_tried))
    return Strength(solver.name, tuple(judged), reason)


def python_reference(built: Definition, slot: Slot) -> Solver:
    for solver in builder.right_solvers(built, slot):
        if LANGUAGES[solver.program.language].is_python:
            return solver
    raise ProblemError("test strength needs a right solution in Python")


def no_search_reason(built: Definition) -> str:
    if built.program_of(Role.SPEC) or built.program_of(Role.GENERATOR):
        return ""
    return "The problem has no input spec or generator, so survivors could not be searched."


@dataclass
class Trial:
    slot: Slot
    reference: Program
    limits: Limits
    on_progress: OnProgress
    total: int
    done: int = 0

    def step(self) -> None:
        self.on_progress("Trying faulty variants", self.done, self.total)

    def first_failure(self, source: str, tests: list[Test]) -> Test | None:
        runnable = prepare(self.slot, dataclasses.replace(self.reference, source=source))
        if not isinstance(runnable, Runnable):
            raise ProblemError(f"the reference does not compile: {runnable.message}")
        for test in tests:
            self.step()
            try:
                if judge_test(self.slot, runnable, test, self.limits).verdict is not Verdict.AC:
                    return test
            except ToolError:
                return test  # It is not accepted, though verify warns of such a checker.
        return None
