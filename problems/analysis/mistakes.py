"""Groups faulty solutions by how they behave, so that those with one bug are together.

All are run on the same small inputs. Two belong together if they fail on the same ones, with the
same wrong output. A solution that passes them all gets a search of its own, and what that finds
becomes an input for everyone.
"""

import io
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from grader.compiler import prepare
from grader.languages.catalog import PYTHON
from grader.languages.runnable import Runnable
from grader.results import CompileError
from grader.tasks import CustomChecker, Program, Test
from grader.tools import ToolError
from grader.tracing.packs import Packed, run_packed
from grader.verdicts import Verdict
from problems.analysis.budget import Budget
from problems.analysis.search.scout import Scout, Terrain
from problems.analysis.search.smallest import Shrinker, no_search_reason, search_on
from problems.analysis.search.trial import Failure, Trier
from problems.build import builder
from problems.definition import OnProgress, ProblemError
from problems.inputspec.spec import SpecError

MAX_INPUT_BYTES = 1500
MAX_TESTS, TINY_INPUTS, VARIED_INPUTS, GENERATED_INPUTS = 30, 30, 60, 30
# For a solution that needs a run of its own for each input, and for a checker that does.
MAX_SINGLE_RUNS, MAX_CHECKED = 20, 50
PACK_S = 0.1
# For one solution, and for all together.
SEARCH_S, SEARCHING_S = 1.0, 8
SHRINK_S, SHRINKING_S = 0.3, 4
MAX_CONFIRMATIONS = 3
PASSES, BREAKS, WRONG = "passes", "breaks", "wrong"


@dataclass(eq=False)
class Subject:
    program: Program
    trier: Trier
    keys: list[int] = field(default_factory=list)
    # By the input's place. Some are missing if it is slow or gets stuck.
    behaviour: dict[int, Hashable] = field(default_factory=dict)
    # How many of the inputs it has been offered.
    offered: int = 0

    @property
    def failed(self) -> list[int]:
        return [at for at, each in self.behaviour.items() if each != PASSES]

    def behaves_like(self, other: "Subject") -> bool:
        common = self.behaviour.keys() & other.behaviour.keys()
        is_same = all(self.behaviour[at] == other.behaviour[at] for at in common)
        return is_same and not common.isdisjoint(self.failed)


@dataclass(frozen=True)
class Group:
    # The first is the one whose failure is shown.
    keys: list[int]
    failure: Failure
    # The problem's own test that the failing input derives from, if any.
    test: Test | None


class Sorter:
    def __init__(self, terrain: Terrain, tests: Sequence[Test], on_progress: OnProgress) -> None:
        """`tests` are the problem's own, which are used if they are small."""
        self.terrain, self.inspector, self.on_progress = terrain, terrain.inspector, on_progress
        self.definition, self.slot = self.inspector.definition, self.inspector.slot
        self.inspector.is_patient = False
        self.limits = builder.limits_of(self.definition)
        self.can_search = not no_search_reason(self.definition)
        small = (each for each in tests if each.input.stat().st_size <= MAX_INPUT_BYTES)
        self.given = list(small)[:MAX_TESTS]
        self.tests = list(self.given)
        self.known = {each.input.read_bytes() for each in self.given}
        self.is_checked = any(isinstance(each.checker, CustomChecker) for each in tests)
        self.verdicts: dict[tuple[int, bytes], Hashable] = {}

    def trier_of(self, solution: Runnable, seconds: float = SHRINK_S) -> Trier:
        return Trier(self.inspector, solution, self.limits, Budget(seconds, self.slot))

    def groups_of(self, programs: Mapping[int, Program]) -> list[Group]:
        """Largest first. Programs that fail on no small input are in none."""
        subjects: dict[Program, Subject] = {}
        for key, program in programs.items():
            if program not in subjects:
                ready = prepare(self.slot, builder.as_run(self.definition, program))
                if isinstance(ready, CompileError):
                    continue
                subjects[program] = Subject(program, self.trier_of(ready))
            subjects[program].keys.append(key)
        every = list(subjects.values())
        if self.can_search and every:
            with suppress(ProblemError, SpecError, ToolError):
                self.add_drawn_inputs()
        self.observe_all(every, "Running solution")
        if self.can_search:
            self.search_for([each for each in every if not each.failed])
            self.observe_all(every, "Comparing solution")
        return self.described(alike([each for each in every if each.failed]))

    def add_drawn_inputs(self) -> None:
        inspector, spec = self.inspector, self.inspector.spec
        if spec:
            files = [each.file for each in spec.search(0, TINY_INPUTS)]
            scout = Scout(self.terrain, self.terrain.reference, inspector.reference)
            varied = scout.new_inputs(0)
            files += Random(0).sample(varied, min(len(varied), VARIED_INPUTS))
        else:
            first = self.terrain.first_seed
            files = [inspector.generate([str(first + at)]) for at in range(GENERATED_INPUTS)]
        answerer = self.trier_of(inspector.reference)
        for at, file in enumerate(files):
            self.on_progress("Making small inputs", at, 10 * len(files))
            is_full = self.is_checked and len(self.tests) >= MAX_CHECKED
            if not is_full and file.stat().st_size <= MAX_INPUT_BYTES and self.is_new(file):
                with suppress(builder.ReferenceFailed):
                    self.tests += filter(None, [answerer.answered(file)])

    def is_new(self, file: Path) -> bool:
        count = len(self.known)
        self.known.add(file.read_bytes())
        return len(self.known) > count

    def observe_all(self, subjects: list[Subject], doing: str) -> None:
        for at, each in enumerate(subjects):
            self.on_progress(f"{doing} {at + 1} of {len(subjects)}", at, len(subjects))
            self.observe(each)

    def observe(self, subject: Subject) -> None:
        """Runs a solution on the inputs that it has not yet been offered."""
        places, subject.offered = range(subject.offered, len(self.tests)), len(self.tests)
        packable = [at for at in places if self.may_pack(subject, self.tests[at])]
        if packable:
            ready = subject.trier.solution.with_data(self.inspector.public_files)
            inputs = [self.tests[at].input.read_bytes() for at in packable]
            setup, memory_mib = self.definition.setup, self.definition.memory_limit_mib
            cases = run_packed(self.slot, ready, setup, inputs, PACK_S, memory_mib).cases
            # A program that only fails in a pack may just not bear being packed.
            if cases and (cases[0].has_finished or self.alone(subject, packable[0]) == BREAKS):
                for at, case in zip(packable, cases, strict=False):
                    subject.behaviour[at] = self.in_pack(subject, at, case)
            else:
                packable = []
        for at in [at for at in places if at not in packable][:MAX_SINGLE_RUNS]:
            subject.behaviour[at] = self.alone(subject, at)

    def may_pack(self, subject: Subject, test: Test) -> bool:
        is_plain = self.definition.kind.compares_output and not self.definition.must_write
        has_own = test.suite or test.files != self.inspector.public_files
        is_small = test.input.stat().st_size <= MAX_INPUT_BYTES
        return is_plain and is_small and not has_own and subject.program.language == PYTHON.key

    def in_pack(self, subject: Subject, at: int, case: Packed) -> Hashable:
        if not case.has_finished:
            return BREAKS
        if (at, case.output) not in self.verdicts:
            test = self.tests[at]
            answer = test.answer.read_bytes()
            if isinstance(test.checker, CustomChecker):
                seen = PASSES if case.output == answer else self.alone(subject, at)
            elif test.checker.accepts(io.BytesIO(case.output), io.BytesIO(answer)):
                seen = PASSES
            else:
                seen = tuple(case.output.split())
            self.verdicts[at, case.output] = seen
        return self.verdicts[at, case.output]

    def alone(self, subject: Subject, at: int) -> Hashable:
        try:
            failure = subject.trier.judged(self.tests[at], is_hasty=True)
        except ToolError:
            return PASSES
        if failure is None:
            return PASSES
        if failure.result.verdict is not Verdict.WA:
            return BREAKS
        # Where many answers are right, one bug gives many wrong ones.
        return WRONG if self.is_checked else tuple(failure.output.read_bytes().split())

    def search_for(self, subjects: list[Subject]) -> None:
        whole = Budget(SEARCHING_S, self.slot, self.on_progress)
        for done, each in enumerate(subjects):
            if not whole.allows("Looking for inputs that the others fail on"):
                return
            self.observe(each)
            if not each.failed:
                share_s = max(SEARCH_S / 4, whole.left_s / (len(subjects) - done))
                budget = Budget(min(SEARCH_S, share_s), self.slot)
                with suppress(ProblemError, SpecError, ToolError):
                    failure = search_on(self.terrain, each.program, budget).failure
                    if failure and self.is_new(failure.test.input):
                        self.tests.append(failure.test)

    def described(self, groups: list[list[Subject]]) -> list[Group]:
        whole, found = Budget(SHRINKING_S, self.slot, self.on_progress), []
        for members in sorted(groups, key=lambda each: -sum(len(x.keys) for x in each)):
            may_shrink = whole.allows("Making each group's input smaller") and self.can_search
            if failure := self.confirmed(members[0]):
                test = failure.test if failure.test in self.given else None
                if may_shrink and not (test and self.inspector.has_calls):
                    shrinker = Shrinker(self.trier_of(members[0].trier.solution), failure)
                    with suppress(ProblemError, ToolError):
                        shrinker.shrink()
                    failure = shrinker.smallest
                found.append(Group([key for x in members for key in x.keys], failure, test))
        return found

    def confirmed(self, subject: Subject) -> Failure | None:
        """Its smallest failure that also happens when it is run as a test is."""
        tests = [self.tests[at] for at in subject.failed]
        # A made input can be shown to anyone, which a hidden test cannot.
        tests.sort(key=lambda x: (x in self.given and not x.is_sample, x.input.stat().st_size))
        trier = self.trier_of(subject.trier.solution, self.limits.time_ms / 1000)
        for test in tests[:MAX_CONFIRMATIONS]:
            with suppress(ToolError):
                if failure := trier.judged(test):
                    return failure
        return None


def alike(subjects: list[Subject]) -> list[list[Subject]]:
    groups: list[list[Subject]] = []
    # Those of which most is known found the groups, and short ones make the best examples.
    for each in sorted(subjects, key=lambda x: (-len(x.behaviour), len(x.program.source))):
        group = next((x for x in groups if each.behaves_like(x[0])), None)
        if group is None:
            groups.append([each])
        else:
            group.append(each)
    return groups
