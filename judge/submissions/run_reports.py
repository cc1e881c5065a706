"""What is shown of a run on the samples or on the user's own input."""

from dataclasses import dataclass
from typing import Any

from grader.results import deciding_failure
from grader.verdicts import Verdict
from judge.access.aids import Aid, aids_for
from judge.submissions.evidence import Evidence
from judge.submissions.models import Run, Status


@dataclass(frozen=True)
class Tried:
    name: str
    verdict: Verdict
    cpu_ms: int
    memory_kib: int
    explanation: str
    line: int
    evidence: Evidence
    # Why the output was compared with nothing, if so. AC then means only that the program ended.
    note: str = ""
    # The problem has no way to tell whether the input is valid.
    is_unchecked: bool = False
    is_loosely_spaced: bool = False

    @property
    def advice(self) -> str:
        return self.evidence.advice


@dataclass(frozen=True)
class RunReport:
    run_id: int
    version: tuple[int, int]
    is_done: bool
    is_on_samples: bool
    has_failed: bool
    compile_message: str
    compile_line: int
    tests: tuple[Tried, ...]
    may_trace: bool
    # It was compared with an answer that its user may no longer be given.
    is_withheld: bool

    @property
    def failed_test(self) -> Tried | None:
        return deciding_failure(self.tests, None)

    @property
    def shown_test(self) -> Tried | None:
        return self.failed_test or next(iter(self.tests), None)

    @property
    def blamed_line(self) -> int:
        return self.failed_test.line if self.failed_test else self.compile_line


def tried_of(stored: dict[str, Any]) -> Tried:
    parts: dict[str, Any] = {
        "verdict": Verdict(stored["verdict"]),
        "evidence": Evidence.load(stored["evidence"]),
    }
    return Tried(**stored | parts)


def run_report_of(run: Run) -> RunReport:
    aids = aids_for(run.user_id, run.revision) if run.results else set()
    tests = tuple(map(tried_of, run.results if run.status == Status.DONE else ()))
    is_answered = not run.is_on_samples and any(not each.note for each in tests)
    is_withheld = is_answered and Aid.ANSWERS not in aids
    return RunReport(
        run_id=run.pk,
        version=(run.pk, run.version),
        is_done=run.status == Status.DONE,
        is_on_samples=run.is_on_samples,
        has_failed=run.has_failed,
        compile_message=run.compile_message,
        compile_line=run.compile_line,
        tests=() if is_withheld else tests,
        may_trace=Aid.STEPS in aids and run.revision.can_trace(run.language),
        is_withheld=is_withheld,
    )
