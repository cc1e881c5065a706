"""What a run shows. It is of samples or of its user's own input, so nothing is held back."""

from dataclasses import dataclass
from typing import Any

from grader.results import deciding_failure
from grader.verdicts import Verdict
from judge.submissions import aids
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
    return RunReport(
        run_id=run.pk,
        version=(run.pk, run.version),
        is_done=run.status == Status.DONE,
        is_on_samples=run.is_on_samples,
        has_failed=run.has_failed,
        compile_message=run.compile_message,
        compile_line=run.compile_line,
        tests=tuple(map(tried_of, run.results)),
        may_trace=bool(run.results)
        and aids.can_be_traced(run.language, run.revision)
        and aids.allows_explanations(run.user_id, run.revision),
    )
