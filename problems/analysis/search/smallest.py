"""Searches generated inputs for one that fails, smallest first, and then shrinks it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.compiler import prepare
from grader.results import CompileError
from grader.slot import Slot
from grader.tasks import Program
from grader.verdicts import Verdict
from problems.analysis.budget import Budget
from problems.analysis.search.plain_text import simpler_texts
from problems.analysis.search.scout import Scout, Terrain
from problems.analysis.search.trial import Failure, Trier
from problems.build import builder
from problems.build.inspector import Inspector
from problems.definition import ACCEPTED, Definition, ProblemError, Role
from problems.inputspec.spec import InputSpec, SpecError
from problems.testfiles import new_file

BUDGET_S = 10
# The share of the budget that the search leaves for shrinking.
SHRINKING_SHARE = 0.3
# The most for one stage, so that inputs on which both programs are slow do not take it all.
STAGE_SHARE = 0.2
STAGE_INPUTS = (60, 100, 100, 30, 8)
# From this stage on, inputs are too long to pack.
LONG_STAGE = 3
UNSCOUTED, ROUNDS = 8, 12
GENERATED_INPUTS = (40, 160)
LISTED_INPUTS = 30
# Splitting up a longer input would take the whole budget.
MAX_SHRUNK_BYTES = 2 << 20
SEARCHING, SHRINKING = "Looking for an input that fails", "Making it smaller"


@dataclass(frozen=True)
class Search:
    failure: Failure | None
    inputs_tried: int
    # Whether shrinking ran out of steps to try, rather than out of time.
    is_shrunk: bool = False
    is_from_test: bool = False


def no_search_reason(definition: Definition) -> str:
    if not (definition.tool(Role.SPEC) or definition.tool(Role.GENERATOR)):
        return "the problem has no input spec and no generator to make inputs with"
    if definition.has_own_files:
        return "the problem's tests have data files of their own, which cannot be generated"
    if not any(solver.label == ACCEPTED for solver in definition.solvers):
        return "the problem has no reference solution to give the right answers"
    return ""


def find_smallest(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    program: Program,
    budget: Budget,
    failed_test: Callable[[], Path | None] = lambda: None,
    hidden_digests: Collection[str] = (),
    samples: Sequence[Path] = (),
) -> Search:
    """Looks for an input on which the program fails, and shrinks it while the budget lasts.

    `failed_test` gives the input of a test that the program fails, if one may be shown. Of the
    definition's tests only the flags are used.
    """
    if reason := no_search_reason(definition):
        raise ProblemError(reason)
    terrain = Terrain(Inspector(definition, slot, workspace), samples)
    return search_on(terrain, program, budget, failed_test, hidden_digests)


def search_on(
    terrain: Terrain,
    program: Program,
    budget: Budget,
    failed_test: Callable[[], Path | None] = lambda: None,
    hidden_digests: Collection[str] = (),
    rounds: int = ROUNDS,
) -> Search:
    inspector, definition = terrain.inspector, terrain.inspector.definition
    solution = prepare(inspector.slot, builder.as_run(definition, program))
    if isinstance(solution, CompileError):
        raise ProblemError(f"the solution does not compile: {solution.message}")
    inspector.is_patient = False
    trier = Trier(inspector, solution, builder.limits_of(definition), budget)
    scout = Scout(terrain, program, solution)
    if not inspector.spec:
        # A generator that ignores its seed may print a hidden test, which must not be shown.
        trier.hidden_digests.update(hidden_digests)
    stages = drawn(scout, rounds) if inspector.spec else generated(terrain, budget)
    reserve_s = budget.seconds * SHRINKING_SHARE
    if not budget.allows(SEARCHING):
        return Search(None, 0)
    for file, is_test in starting_points(stages, budget, failed_test, inspector.has_calls):
        if not budget.allows(SEARCHING, 0 if is_test else reserve_s):
            break
        if file and (failure := trier.failure_on(file)):
            shrinker = Shrinker(trier, failure)
            is_shrunk = shrinker.shrink()
            return Search(shrinker.smallest, len(trier.tried | scout.cleared), is_shrunk, is_test)
    return Search(None, len(trier.tried | scout.cleared))


def starting_points(
    stages: Iterator[list[Path]],
    budget: Budget,
    failed_test: Callable[[], Path | None],
    has_calls: bool,
) -> Iterator[tuple[Path | None, bool]]:
    """The inputs to try, each with whether it is the failed test. None comes between stages.

    That test comes after the first stage, since tiny inputs need the least shrinking. A call
    is left out, as a spec can shrink only the calls that it has made.
    """
    for number, stage in enumerate(stages):
        last_s = budget.left_s - budget.seconds * STAGE_SHARE
        for file in stage:
            yield file, False
            if budget.left_s < last_s:
                break
        test = failed_test() if number == 0 and not has_calls else None
        yield test, test is not None


def drawn(scout: Scout, rounds: int) -> Iterator[list[Path]]:
    """Guided rounds of short inputs, with the spec's own stages of longer ones between them."""
    spec, known = scout.inspector.spec, scout.terrain.stages
    assert spec

    def stage(number: int) -> list[Path]:
        if number not in known:
            known[number] = [each.file for each in spec.search(number, STAGE_INPUTS[number])]
        return known[number]

    # The extremes are run as tests whatever the scout says, as a pack hides how a program ends.
    first = stage(0)
    yield [*first[:UNSCOUTED], *first[-1:], *scout.suspects_among(first[UNSCOUTED:-1])]
    # After the first stage, the spec may simply be too slow for inputs so many or so large.
    with suppress(SpecError):
        for number in range(max(rounds, len(STAGE_INPUTS) - 1)):
            if number < rounds:
                seen = len(scout.seen)
                yield scout.suspects_among(scout.new_inputs(number))
                rounds = rounds if len(scout.seen) > seen else 0
            if (later := number + 1) < len(STAGE_INPUTS):
                yield scout.suspects_among(stage(later)) if later < LONG_STAGE else stage(later)


def generated(terrain: Terrain, budget: Budget) -> Iterator[list[Path]]:
    seeds = iter(range(terrain.first_seed, terrain.first_seed + sum(GENERATED_INPUTS)))
    for number, count in enumerate(GENERATED_INPUTS):
        own, last_s = list(islice(seeds, count)), budget.left_s * 0.75
        files = terrain.stages.setdefault(number, [])
        for seed in own[len(files) :]:
            files.append(terrain.inspector.generate([str(seed)]))
            if not budget.allows(SEARCHING, last_s):
                break
        yield sorted(files, key=lambda file: file.stat().st_size)


class Shrinker:
    def __init__(self, trier: Trier, failure: Failure) -> None:
        self.trier = trier
        self.smallest = failure

    def shrink(self) -> bool:
        """Shrinks `smallest`. Returns whether it went as far as it can."""
        inspector, first = self.trier.inspector, self.smallest
        if first.test.input.stat().st_size > MAX_SHRUNK_BYTES:
            return False
        if not (inspector.spec or (inspector.validators and not inspector.has_calls)):
            return False
        is_shrunk = self.by_passes(inspector.spec)
        if self.smallest is not first and self.smallest.result.verdict is Verdict.TLE:
            self.smallest = self.trier.judged(self.smallest.test) or first
        return is_shrunk

    def by_passes(self, spec: InputSpec | None) -> bool:
        with suppress(SpecError):
            before = self.smallest
            while self.by_spec(spec) if spec else self.by_text():
                if self.smallest is before:
                    return True
                before = self.smallest
        return False

    def adopts(self, file: Path) -> bool:
        # Waiting out the whole time limit at each step would leave time for very few steps.
        is_stuck = self.smallest.result.verdict is Verdict.TLE
        failure = self.trier.failure_on(file, is_hasty=is_stuck)
        self.smallest = failure or self.smallest
        return failure is not None

    def by_spec(self, spec: InputSpec) -> bool:
        """Tries the spec's simplifications in one pass.

        Returns whether there was time to finish.
        """
        start = "0-0"
        while self.trier.budget.allows(SHRINKING):
            for step in spec.simpler(self.smallest.test.input, start, LISTED_INPUTS):
                if not self.trier.budget.allows(SHRINKING):
                    return False
                start = step.name.removesuffix("-next")
                if start != step.name or self.adopts(step.file):
                    break
            else:
                return True
        return False

    def by_text(self) -> bool:
        for text in simpler_texts(self.smallest.test.input.read_bytes()):
            if not self.trier.budget.allows(SHRINKING):
                return False
            file = new_file(self.trier.inspector.workspace)
            file.write_bytes(text)
            if self.adopts(file):
                break
            file.unlink()
        return True
