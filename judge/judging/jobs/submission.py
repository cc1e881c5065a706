"""The job of grading one submission."""

import logging
import time
from typing import BinaryIO

from django.db import transaction
from django.db.models import F

from grader import results
from grader.feedback.imports import imports_in, top_of
from grader.feedback.mistakes import blamed_code
from grader.grade import grade
from grader.languages.catalog import PYTHON
from grader.sandbox.errors import SandboxError
from grader.scores import SCORE_DIGITS
from grader.slot import Slot
from grader.tasks import Program, Task, Test
from grader.verdicts import Verdict
from judge.infra import clock
from judge.infra.live_updates import announce
from judge.judging.jobs import explanation
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import GiveWay, Handler, JobKind, Rows
from judge.standings import verdicts
from judge.submissions import evidence
from judge.submissions.models import Judging, Status, Submission, TestResult
from judge.submissions.setting import PythonSetting
from problems.models import TestCase
from problems.storage import revisions, store

logger = logging.getLogger(__name__)

JUDGINGS = Rows(Judging.objects.select_related("submission", "revision"), column="judging_id")
JUDGE = JobKind("judge", Priority.PRACTICE, JUDGINGS)


def perform(job: Job, judging: Judging, slot: Slot, give_way: GiveWay) -> None:
    submission, tests = judging.submission, list(judging.revision.tests.all())
    with leases.holding(job):
        update(judging, status=Status.RUNNING)
    program = Program(submission.language, submission.source)
    setting = PythonSetting.on(slot, judging.revision, program.language)
    recorder = Recorder(job, judging, program, tests, give_way, setting)
    task = revisions.task_of(judging.revision, tests)
    outcome = grade(slot, task, program, recorder.add, recorder.examine)
    store.confirm_unchanged(task.paths)
    if outcome.verdict is Verdict.JE:
        raise SandboxError(outcome.judge_error)
    raise_if_site_lacks_library(setting, program, outcome)
    compile_error = outcome.compile_error or results.CompileError("")
    with leases.finishing(job):
        recorder.write()
        update(
            judging,
            status=Status.DONE,
            finished_at=clock.now(),
            verdict=outcome.verdict,
            score=outcome.score,
            is_solved=is_solved(task, outcome),
            group_scores=outcome.group_scores,
            cpu_ms=max((test.cpu_ms for test in outcome.tests), default=None),
            memory_kib=max((test.memory_kib for test in outcome.tests), default=None),
            compile_message=compile_error.message,
            compile_line=compile_error.line,
        )
        if judging.rejudge_id is None:
            judging.verdict = outcome.verdict
            # This order takes the locks as submitting does, which avoids a deadlock.
            explanation.ask_unprompted(judging)
            verdicts.have_changed([submission])
    logger.info("submission %d: %s", submission.pk, outcome.verdict)


def raise_if_site_lacks_library(
    setting: PythonSetting, program: Program, outcome: results.Grade
) -> None:
    """It is the site's fault if a solution cannot import what the problem's reference imports."""
    failed = outcome.failed_test
    if not (failed and failed.ending.is_failed_import and program.language == PYTHON.key):
        return
    included = (each.removesuffix(".py") for each in setting.files)
    missing = set(map(top_of, imports_in(blamed_code(program.source, failed.ending))))
    missing -= {*(setting.importable or ()), *setting.barred, *included}
    for reference in setting.revision.solvers.filter(is_reference=True) if missing else ():
        own = {name.removesuffix(".py") for name, _ in reference.files}
        if needed := missing & set(map(top_of, imports_in(reference.source))) - own:
            raise SandboxError(f"no worker has {min(needed)}; see `cairn libraries add`")


def is_solved(task: Task, outcome: results.Grade) -> bool:
    """Whether it is accepted with full points. A checker may accept every test yet give fewer."""
    scores = ((outcome.group_scores.get(group.name, 0), group.points) for group in task.groups)
    is_full = all(score >= round(points, SCORE_DIGITS) for score, points in scores)
    return outcome.verdict is Verdict.AC and is_full


def reset(judging: Judging) -> None:
    judging.results.all().delete()
    update(judging, status=Status.QUEUED)


def give_up(judging: Judging, error: str) -> None:
    reset(judging)
    update(
        judging, status=Status.DONE, finished_at=clock.now(), verdict=Verdict.JE, judge_error=error
    )
    verdicts.have_changed(Submission.objects.filter(current=judging))


def update(judging: Judging, **fields: object) -> None:
    Judging.objects.filter(pk=judging.pk).update(version=F("version") + 1, **fields)
    transaction.on_commit(announce)


class Recorder:
    def __init__(
        self,
        job: Job,
        judging: Judging,
        program: Program,
        tests: list[TestCase],
        give_way: GiveWay,
        setting: PythonSetting,
    ) -> None:
        self.job = job
        self.judging = judging
        self.program = program
        self.hides_tests = judging.revision.hides_tests
        self.setting = setting
        self.evidence: dict[str, object] | None = None
        self.tests = {str(test.position): test for test in tests}
        self.give_way = give_way
        self.unwritten: list[TestResult] = []
        self.written_at = time.monotonic()

    def examine(self, test: Test, result: results.TestResult, output: BinaryIO) -> None:
        found = evidence.gather(self.setting, self.program, test, result, output)
        if self.tests[test.name].is_sample or not self.hides_tests:
            found = evidence.with_downloads(found, output)
        self.evidence = found.dump()

    def add(self, result: results.TestResult) -> None:
        row = as_row(self.judging, self.tests[result.name], result)
        row.evidence, self.evidence = self.evidence, None
        self.unwritten.append(row)
        if time.monotonic() - self.written_at > leases.PROGRESS_INTERVAL_S:
            with leases.holding(self.job):
                self.write()
                update(self.judging)
            self.give_way()

    def write(self) -> None:
        TestResult.objects.bulk_create(self.unwritten)
        self.unwritten, self.written_at = [], time.monotonic()


def as_row(judging: Judging, test: TestCase, result: results.TestResult) -> TestResult:
    ending = result.ending
    row = TestResult(
        judging=judging,
        test=test,
        verdict=result.verdict,
        cpu_ms=result.cpu_ms,
        memory_kib=result.memory_kib,
        cause=ending.cause,
        exit_code=ending.exit_code,
    )
    if ending.exception:
        row.exception, row.exception_line = ending.exception.name, ending.exception.line
    if thread := ending.dead_thread:
        row.thread_exception, row.thread_exception_line = thread.name, thread.line
    return row


HANDLER = Handler(JUDGE, perform, give_up, reset)
