"""The values that grading returns: how a run ended, each test's result, and the grade."""

import signal
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from grader.verdicts import Cause, Verdict


@dataclass(frozen=True)
class Raised:
    """An uncaught exception: a built-in's name, and the solution's line (0 if unknown)."""

    name: str
    line: int

    def __str__(self) -> str:
        return f"{self.name} on line {self.line}" if self.line else self.name


@dataclass(frozen=True)
class Ending:
    """How a run ended. It holds no text of the program's own choosing."""

    cause: Cause = Cause.NONE
    exit_code: int = 0
    exception: Raised | None = None
    dead_thread: Raised | None = None

    @property
    def raised(self) -> Raised | None:
        return self.exception or self.dead_thread

    @property
    def is_failed_import(self) -> bool:
        return bool(
            self.exception and self.exception.name in ("ModuleNotFoundError", "ImportError")
        )

    def describe(self, *, with_exit_status: bool = True) -> str:
        sentences = [self.describe_cause(with_exit_status)]
        if self.dead_thread:
            sentences.append(f"A thread died of {self.dead_thread}.")
        return " ".join(filter(None, sentences))

    def describe_cause(self, with_exit_status: bool) -> str:
        if self.cause is Cause.EXCEPTION:
            return f"{self.exception}."
        if self.cause is Cause.EXIT_STATUS and with_exit_status:
            return f"It ended with exit status {self.exit_code} instead of 0."
        if self.cause is Cause.SIGNAL:
            return f"It was ended by a signal: {signal.strsignal(-self.exit_code)}."
        return SENTENCES.get(self.cause, "")


SENTENCES = {
    Cause.CPU_TIME: "It used up its CPU time.",
    Cause.WALL_TIME: "Wall time ran out while it was sleeping or waiting.",
    Cause.PEAK_MEMORY: "It held more memory than the limit.",
    Cause.ALLOCATION: "It asked for more memory than it could get.",
    Cause.OUTPUT: "It printed more than the limit, and was stopped.",
    Cause.EXIT_STATUS: "It ended with an exit status other than 0.",
    Cause.THREADS: "It started too many threads.",
    Cause.FOLDER: "It put more bytes or more files into its folder than the limit.",
    Cause.UNFLUSHED: "It waited for a reply to a line that it had printed but not flushed.",
}


@dataclass(frozen=True)
class Turn:
    """What one side of an interactive problem said before the other answered."""

    is_solution: bool
    text: str


@dataclass(frozen=True)
class Run:
    # AC here means only that the program ended well; its output is yet to be checked.
    verdict: Verdict
    ending: Ending
    cpu_ms: int
    memory_kib: int
    stderr: str
    # Recorded only on an interactive problem's samples.
    conversation: tuple[Turn, ...] = ()


@dataclass(frozen=True)
class Award:
    """What a checker gave a test: a number of points, or else a share of its worth."""

    points: float | None = None
    share: float = 1
    # Whether the award counts even though the test failed.
    is_consolation: bool = False

    def of(self, worth: float) -> float:
        return worth * self.share if self.points is None else self.points


@dataclass(frozen=True)
class TestResult:
    name: str
    verdict: Verdict
    ending: Ending
    cpu_ms: int
    memory_kib: int
    # The program's own words, cut short. On a hidden test they could give the test away.
    output: str
    stderr: str
    # For the problem's authors only.
    checker_message: str = ""
    award: Award = field(default_factory=Award)
    conversation: tuple[Turn, ...] = ()


@dataclass(frozen=True)
class CompileError:
    message: str
    # 0 if the compiler named none.
    line: int = 0


class Judged(Protocol):
    @property
    def verdict(self) -> Verdict: ...


Each = TypeVar("Each", bound=Judged)


def deciding_failure(tests: Iterable[Each], verdict: Verdict | None) -> Each | None:
    """The first failed test that has the overall `verdict`, or else the first that failed."""
    failed = [test for test in tests if test.verdict is not Verdict.AC]
    return min(failed, key=lambda test: test.verdict is not verdict, default=None)


@dataclass(frozen=True)
class Grade:
    verdict: Verdict
    score: float
    tests: tuple[TestResult, ...] = ()
    compile_error: CompileError | None = None
    # Why the verdict is JE.
    judge_error: str = ""
    group_scores: dict[str, float] = field(default_factory=dict)

    @property
    def failed_test(self) -> TestResult | None:
        return deciding_failure(self.tests, self.verdict)
