"""Tries a solution on one input, and blames it only when the fault is surely its own."""

import dataclasses
import functools
import hashlib
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader.grade import judge_into, judge_test
from grader.languages.catalog import LANGUAGES
from grader.languages.runnable import Runnable
from grader.results import TestResult
from grader.tasks import Limits, Test
from grader.tools import ToolError
from grader.verdicts import Verdict
from problems.analysis.budget import Budget
from problems.build import builder
from problems.build.inspector import Inspector
from problems.testfiles import digest_of, new_file

NAME = "The smallest failing input"
# A program that overruns a limit on an input this small is stuck, or hopelessly slow. A larger
# input may just be harder than any test.
TINY_BYTES = 200
MIN_LEASH_MS, LEASH_FACTOR = 60, 3
SECOND_OPINIONS = 2


@dataclass(frozen=True)
class Failure:
    test: Test
    result: TestResult
    output: Path


class Trier:
    def __init__(
        self, inspector: Inspector, solution: Runnable, limits: Limits, budget: Budget
    ) -> None:
        self.inspector = inspector
        self.solution = solution
        self.limits = limits
        self.budget = budget
        self.seen: set[str] = set()
        self.hidden_digests: set[str] = set()
        # The digests of the inputs that were valid, and that the reference answered.
        self.tried: set[str] = set()
        # The longest that the solution has needed on a tiny input.
        self.usual_ms = 0

    def is_hidden_test(self, file: Path, digest: str) -> bool:
        """Whether a file is a hidden test's input.

        A generator's output is given a final newline, which the stored test may lack.
        """
        if not self.hidden_digests:
            return False
        unended = hashlib.sha256(file.read_bytes().removesuffix(b"\n")).hexdigest()
        return digest in self.hidden_digests or unended in self.hidden_digests

    def failure_on(self, file: Path, *, is_hasty: bool = False) -> Failure | None:
        """How the solution fails on this input, or None if it passes or the input is unusable.

        An input is tried only once. A hasty try has a short time limit, so slow counts as stuck.
        """
        digest = digest_of(file)
        if digest in self.seen or self.is_hidden_test(file, digest):
            return None
        self.seen.add(digest)
        try:
            test = self.answered(file)
            if test is None:
                return None
            self.tried.add(digest)
            failure = self.judged(test, is_hasty)
            return failure if failure and self.is_fair(test) else None
        except (ToolError, builder.ReferenceFailed):
            return None

    def answered(self, file: Path) -> Test | None:
        case, fault = self.inspector.as_case(NAME, file, trusts_spec=True)
        if fault:
            return None
        case = dataclasses.replace(case, answer=self.inspector.reference_output(case))
        return builder.as_test(self.inspector.definition, case)

    def judged(self, test: Test, is_hasty: bool = False) -> Failure | None:
        is_tiny = test.input.stat().st_size <= TINY_BYTES
        time_ms = self.limits.time_ms
        if is_hasty:
            time_ms = min(time_ms, MIN_LEASH_MS + LEASH_FACTOR * self.usual_ms)
        elif not is_tiny:
            time_ms = min(time_ms, MIN_LEASH_MS + round(self.budget.left_s * 1000))
        made = new_file(self.inspector.workspace)
        with made.open("w+b", buffering=0) as output:
            limits = dataclasses.replace(self.limits, time_ms=time_ms)
            result = judge_into(self.inspector.slot, self.solution, test, limits, output)
        if is_tiny and result.verdict is not Verdict.TLE:
            self.usual_ms = max(self.usual_ms, result.cpu_ms)
        is_excused = not is_tiny and result.verdict in (Verdict.TLE, Verdict.MLE)
        if result.verdict is Verdict.AC or is_excused:
            made.unlink()
            return None
        return Failure(test, result, made)

    @functools.cached_property
    def witnesses(self) -> list[Runnable]:
        """Solvers that confirm a failure: the reference, and right ones that need no compiling."""
        definition, slot = self.inspector.definition, self.inspector.slot
        others = (
            solver
            for solver in islice(builder.right_solvers(definition, slot), 1, None)
            if LANGUAGES[solver.program.language].is_python
        )
        chosen = islice(others, SECOND_OPINIONS)
        return [self.inspector.reference, *(builder.compiled(slot, definition, s) for s in chosen)]

    def is_fair(self, test: Test) -> bool:
        """Whether right solvers pass the test. If not, the reference or checker may be at fault."""
        return all(
            judge_test(self.inspector.slot, witness, test, self.limits).verdict is not Verdict.WA
            for witness in self.witnesses
        )
