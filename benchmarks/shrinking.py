"""The smallest failing input, over the library's wrong and right solutions and faulty variants.

.venv/bin/python -m benchmarks.shrinking [SLUG...]
"""

import dataclasses
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

from benchmarks.report import Figure, print_figures
from grader.grade import grade
from grader.slot import Slot
from grader.tasks import Program
from grader.verdicts import Verdict
from judge.cli.local import opened
from problems import bundled
from problems.analysis.budget import Budget
from problems.analysis.mutants import variants_of
from problems.analysis.search.smallest import BUDGET_S, find_smallest
from problems.analysis.strength import python_reference
from problems.build import builder
from problems.build.inspector import Inspector
from problems.definition import ACCEPTED, Definition

VARIANTS_PER_PROBLEM = 8
WRONG_LABELS = ("wrong_answer", "run_time_error")
WRONG, VARIANT, RIGHT = "labelled wrong", "caught variants", "right"


@dataclass(frozen=True)
class Outcome:
    kind: str
    took_s: float
    is_found: bool
    # Checked afresh: the spec accepts the input, and grading fails the program on it.
    is_confirmed: bool
    lines: int


def programs_of(built: Definition, slot: Slot) -> Iterator[tuple[str, str, Program]]:
    for solver in built.solvers:
        if solver.label in (ACCEPTED, *WRONG_LABELS):
            yield RIGHT if solver.label == ACCEPTED else WRONG, solver.name, solver.program
    reference, task = python_reference(built, slot).program, builder.task_of(built)
    variants = list(variants_of(reference.source))
    random.Random(built.slug).shuffle(variants)
    caught = 0
    for variant in variants:
        program = dataclasses.replace(reference, source=variant.source)
        if caught < VARIANTS_PER_PROBLEM and grade(slot, task, program).verdict is not Verdict.AC:
            caught += 1
            yield VARIANT, variant.after, program


def outcomes_of(slug: str) -> Iterator[Outcome]:
    """With no failing test to start from, as on a problem whose tests are hidden."""
    with opened(slug) as (definition, slot, workspace):
        built = builder.complete(definition, slot, workspace)
        for kind, name, program in programs_of(built, slot):
            with tempfile.TemporaryDirectory(dir=workspace) as folder:
                started = time.perf_counter()
                failure = find_smallest(
                    built, slot, Path(folder), program, Budget(BUDGET_S, slot)
                ).failure
                took_s, text, is_confirmed = time.perf_counter() - started, "", False
                if failure:
                    text = failure.test.input.read_text()
                    fault = Inspector(built, slot, workspace).as_case("", failure.test.input)[1]
                    task = dataclasses.replace(
                        builder.task_of(built), tests=(failure.test,), groups=()
                    )
                    is_confirmed = not fault and bool(grade(slot, task, program).failed_test)
            print(f"{slug}, {kind}, {name[:40]}: {took_s:.1f} s {text[:60]!r}", file=sys.stderr)
            yield Outcome(kind, took_s, bool(failure), is_confirmed, text.count("\n"))


def figures(slugs: list[str]) -> Iterator[Figure]:
    outcomes = [outcome for slug in slugs for outcome in outcomes_of(slug)]
    faulty = [each for each in outcomes if each.kind != RIGHT]
    found = [each for each in faulty if each.is_confirmed]
    counts = ", ".join(
        f"{sum(each.kind == kind for each in found)} of "
        f"{sum(each.kind == kind for each in faulty)} {kind}"
        for kind in (WRONG, VARIANT)
    )
    yield Figure("share with no valid failing input", 1 - len(found) / len(faulty), 0.05, counts)
    yield Figure("inputs that were not confirmed", sum(e.is_found for e in faulty) - len(found), 0)
    for name, most, values in (
        ("median seconds", 2, [each.took_s for each in faulty]),
        ("median lines", 5, [each.lines for each in found]),
    ):
        yield Figure(name, median(values), most, f"9 in 10: {quantiles(values, n=10)[-1]:.1f}")
    right = [each for each in outcomes if each.kind == RIGHT]
    detail = f"of {len(right)}, searched for a median {median(e.took_s for e in right):.1f} s"
    yield Figure("right solutions blamed", sum(each.is_found for each in right), 0, detail)


if __name__ == "__main__":
    sys.exit(print_figures(figures(sys.argv[1:] or list(bundled.bundled_slugs()))))
