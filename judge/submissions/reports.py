"""What a submission's author may know of its judging, as plain values.

Pages and the API show nothing but this, so here alone it is decided what a hidden test gives away:
its number, its verdict, its cost, a built-in exception's name and a line of the solution. Where
each test earns credit, its name is shown too.
What is not hidden is a sample, and the first test that fails on an open problem.
"""

import re
from dataclasses import dataclass

from grader.feedback import mistakes
from grader.feedback.function_mistakes import advice_if_hidden
from grader.languages.catalog import LANGUAGES
from grader.results import deciding_failure
from grader.scores import FULL_SCORE
from grader.verdicts import Verdict
from judge.access.aids import Aid, aids_for
from judge.submissions.evidence import Evidence
from judge.submissions.models import Judging, Status, TestResult
from judge.submissions.setting import PythonSetting
from problems.models import TestCase
from problems.storage.tasks import groups_of

# What a package puts before a test's own name, as in secret/03-empty-list.
PLACE = re.compile(r"\A(?:sample|secret)/(?:.*/)?[\d_-]*")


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
    # Only where each test earns credit, for the checklist.
    name: str = ""
    advice: str = ""
    # Only for the first test that failed, and only if it may be shown.
    evidence: Evidence | None = None


@dataclass(frozen=True)
class GroupReport:
    name: str
    points: float | None
    # None until the judging is done.
    score: float | None
    # Each test's number, with its report if it has been run.
    tests: tuple[tuple[int, TestReport | None], ...]


@dataclass(frozen=True)
class Report:
    submission_id: int
    # Differs between any two states of a submission.
    version: tuple[int, int]
    status: Status
    verdict: Verdict | None
    is_solved: bool
    score: float | None
    cpu_ms: int | None
    memory_kib: int | None
    compile_message: str
    compile_line: int
    test_count: int
    tests: tuple[TestReport, ...]
    # One with no name and no points, unless the problem is scored by groups.
    groups: tuple[GroupReport, ...]
    is_explained: bool
    may_trace: bool
    has_checklist: bool
    # Its language's limits in words, if they are not the problem's own.
    own_limits: str = ""

    @property
    def is_done(self) -> bool:
        return self.status is Status.DONE

    @property
    def failed_test(self) -> TestReport | None:
        return deciding_failure(self.tests, self.verdict)

    @property
    def test_with_warning(self) -> TestReport | None:
        passed = (test for test in self.tests if test.verdict is Verdict.AC)
        return next((test for test in passed if test.explanation), None)

    @property
    def blamed_line(self) -> int:
        return self.failed_test.line if self.failed_test else self.compile_line

    @property
    def passed_count(self) -> int:
        return sum(test.verdict is Verdict.AC for test in self.tests)

    @property
    def max_points(self) -> float:
        return FULL_SCORE if self.has_checklist else sum(each.points or 0 for each in self.groups)


def report_of(judging: Judging, reader_id: int | None = None) -> Report:
    """What may be shown of a judging.

    The aids are those of `reader_id`, by default the submitter, so a teacher may see what a student
    may not.
    """
    is_queued = judging.status == Status.QUEUED
    own = TestResult.objects.filter(judging=judging).select_related("test")
    results = [] if is_queued else list(own.order_by("test__position"))
    revision = judging.revision
    submission = judging.submission
    aids = aids_for(reader_id or submission.user_id, revision) if judging.verdict else set()
    tests = {each.test.position: report_of_test(judging, each, aids) for each in results}
    numbers = groups_of(revision)
    points = {group.name: group.points for group in revision.scored_groups}
    return Report(
        submission_id=judging.submission_id,
        version=(judging.pk, judging.version),
        status=Status(judging.status),
        verdict=Verdict(judging.verdict) if judging.verdict else None,
        is_solved=judging.is_solved,
        score=judging.score,
        cpu_ms=judging.cpu_ms,
        memory_kib=judging.memory_kib,
        compile_message=judging.compile_message,
        compile_line=judging.compile_line,
        test_count=sum(map(len, numbers.values())),
        tests=tuple(tests.values()),
        groups=tuple(
            GroupReport(
                name,
                points.get(name),
                judging.group_scores.get(name),
                tuple((each, tests.get(each)) for each in own),
            )
            for name, own in numbers.items()
        ),
        is_explained=Aid.EXPLANATIONS in aids,
        may_trace=Aid.STEPS in aids and revision.can_trace(submission.language),
        has_checklist=revision.credits_each_test and not points,
        own_limits=revision.own_limits_of(submission.language),
    )


def report_of_test(judging: Judging, result: TestResult, aids: set[Aid]) -> TestReport:
    test, verdict = result.test, Verdict(result.verdict)
    evidence, advice = None, ""
    # An interactor's input is a secret even in a sample.
    is_public = test.is_sample and judging.revision.kind.reads_input
    if result.evidence and (test.is_sample or Aid.TESTS in aids):
        evidence = Evidence.load(result.evidence)
        evidence = evidence if is_public or Aid.TESTS in aids else evidence.without_secret()
        advice = evidence.advice
    elif result.evidence and LANGUAGES[judging.submission.language].is_python:
        setting = PythonSetting(judging.revision)
        source, ending = judging.submission.source, result.ending
        if judging.revision.is_function:
            advice = advice_if_hidden(ending) or mistakes.for_any_code(source, ending, setting)
        else:
            advice = mistakes.advice_for(source, verdict, ending, None, setting)
    is_named = judging.revision.credits_each_test
    return TestReport(
        number=test.position,
        is_sample=test.is_sample,
        verdict=verdict,
        cpu_ms=result.cpu_ms,
        memory_kib=result.memory_kib,
        explanation=result.ending.describe(with_exit_status=bool(evidence) or test.is_sample),
        line=result.exception_line or result.thread_exception_line,
        name=name_of(test, is_public or bool(evidence)) if is_named else "",
        advice=advice,
        evidence=evidence,
    )


def name_of(test: TestCase, may_be_shown: bool) -> str:
    """pytest puts a test's arguments into its name, in brackets, and they may be secret."""
    name = test.name if may_be_shown else test.name.partition("[")[0]
    if PLACE.match(name):
        name = re.sub(r"[-_]", " ", PLACE.sub("", name))
    return name.strip() or f"{'Sample' if test.is_sample else 'Test'} {test.position}"
