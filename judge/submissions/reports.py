"""What a submission's author may know of its judging, as plain values.

Pages and the API show nothing but this, so here alone it is decided what a hidden test gives away:
its number, its verdict, its cost, a built-in exception's name and a line of the solution.
"""

from dataclasses import dataclass

from grader.verdicts import Verdict
from judge.submissions.models import Judging, Status, TestResult
from problems.samples import as_sample


@dataclass(frozen=True)
class Comparison:
    input: str
    expected: str
    output: str
    stderr: str


@dataclass(frozen=True)
class TestReport:
    number: int
    is_sample: bool
    verdict: Verdict
    cpu_ms: int
    memory_kib: int
    explanation: str
    # The line of the solution that raised, or 0.
    line: int
    # Only for a sample that failed.
    comparison: Comparison | None


@dataclass(frozen=True)
class Report:
    submission_id: int
    # Differs between any two states of a submission.
    version: tuple[int, int]
    status: Status
    verdict: Verdict | None
    score: float | None
    cpu_ms: int | None
    memory_kib: int | None
    compile_message: str
    compile_line: int
    test_count: int
    tests: tuple[TestReport, ...]

    @property
    def is_done(self) -> bool:
        return self.status is Status.DONE

    @property
    def failed_test(self) -> TestReport | None:
        return next((test for test in self.tests if test.verdict is not Verdict.AC), None)

    @property
    def test_with_warning(self) -> TestReport | None:
        passed = (test for test in self.tests if test.verdict is Verdict.AC)
        return next((test for test in passed if test.explanation), None)

    @property
    def blamed_line(self) -> int:
        return self.failed_test.line if self.failed_test else self.compile_line

    @property
    def numbers_not_run(self) -> range:
        return range(len(self.tests) + 1, self.test_count + 1)


def report_of(judging: Judging) -> Report:
    results = judging.results.select_related("test").order_by("test__position")
    return Report(
        submission_id=judging.submission_id,
        version=(judging.pk, judging.version),
        status=Status(judging.status),
        verdict=Verdict(judging.verdict) if judging.verdict else None,
        score=judging.score,
        cpu_ms=judging.cpu_ms,
        memory_kib=judging.memory_kib,
        compile_message=judging.compile_message,
        compile_line=judging.compile_line,
        test_count=judging.revision.tests.count(),
        tests=tuple(map(report_of_test, results)),
    )


def report_of_test(result: TestResult) -> TestReport:
    test, verdict = result.test, Verdict(result.verdict)
    comparison = None
    if test.is_sample and verdict is not Verdict.AC:
        sample = as_sample(test)
        comparison = Comparison(sample.input, sample.answer, result.output, result.stderr)
    return TestReport(
        number=test.position,
        is_sample=test.is_sample,
        verdict=verdict,
        cpu_ms=result.cpu_ms,
        memory_kib=result.memory_kib,
        explanation=result.ending.describe(with_exit_status=test.is_sample),
        line=result.exception_line or result.thread_exception_line,
        comparison=comparison,
    )
