"""The job of grading one submission, a slice at a time."""

import logging
import time
from dataclasses import replace
from typing import Any, BinaryIO

from django.db.models import F

from grader import results
from grader.feedback.imports import imports_in, top_of
from grader.feedback.mistakes import blamed_code
from grader.grade import JUDGE_FAULTS, judge_for, prepare_for
from grader.kinds.test_files import has_run_ahead
from grader.languages.catalog import PYTHON
from grader.languages.runnable import Runnable
from grader.sandbox.errors import SandboxError
from grader.scores import SCORE_DIGITS
from grader.slot import Slot
from grader.tasks import Program, Task, Test
from grader.verdicts import Verdict
from judge.infra import clock
from judge.infra.live_updates import announce
from judge.judging import slices
from judge.judging.authoring.bundled_builds import build_now
from judge.judging.jobs import explanation
from judge.judging.long_jobs.logbook import MAX_AUTHORS_BYTES, in_slices
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind
from judge.judging.slices import Finding, Progress, update
from judge.standings import verdicts
from judge.submissions import evidence
from judge.submissions.models import Judging, Status, Submission
from judge.submissions.setting import PythonSetting
from problems.models import Problem
from problems.storage import store
from problems.storage.tasks import Material, material_of

logger = logging.getLogger(__name__)


class Judgings:
    """Subjects that come with their job, when it is claimed."""

    def columns_for(self, subject: Judging) -> dict[str, Any]:
        return {"judging_id": subject.pk}

    def subject_of(self, job: Job) -> Judging:
        assert job.judging
        return job.judging


JUDGE = JobKind("judge", Priority.PRACTICE, Judgings())


def store_and_queue(submission: Submission, priority: Priority, turn: int) -> None:
    """Saves a new submission with its judging and its job. Call it in a transaction."""
    submission.save()
    submission.current = Judging.objects.create(
        submission=submission,
        revision=submission.problem.revision,
        stored_bytes=len(submission.source.encode()),
    )
    submission.save(update_fields=["current"])
    columns = {"priority": priority, "language": submission.language, "turn": turn}
    JUDGE.enqueue(submission.current, submission.user, **columns)


def material_for(judging: Judging) -> Material:
    material = material_of(judging.revision)
    if not is_credited_for_class(judging):
        return material
    return replace(material, task=replace(material.task, credits_each_test=True))


def is_credited_for_class(judging: Judging) -> bool:
    """Whether tests earn credit only because an assignment says so."""
    revision = judging.revision
    has_own_rule = revision.credits_each_test or revision.groups
    return judging.submission.runs_every_test and not has_own_rule


def perform(job: Job, judging: Judging, slot: Slot) -> None:
    if judging.revision.is_preview:
        return move_to_built(job, judging, slot)
    progress = Progress(job, judging, material := material_for(judging))
    if not progress.begin():
        return
    program = Program(judging.submission.language, judging.submission.source)
    runnable = prepare_for(slot, material.task, program)
    if isinstance(runnable, results.CompileError):
        if not progress.tally.known:
            return finish(progress, results.Grade(Verdict.CE, 0, compile_error=runnable))
        raise SandboxError(f"it compiled on one worker and not on another: {runnable.message}")
    started = time.monotonic()
    run_slice(progress, slot, program, runnable)
    store.confirm_unchanged(material.paths)
    if progress.tally.awaited and not progress.unstored:
        return progress.step_aside()
    if progress.tally.awaited and not progress.store(time.monotonic() - started):
        return
    outcome = progress.tally.grade(slot)
    if outcome.verdict is Verdict.JE:
        raise SandboxError(outcome.judge_error)
    finish(progress, outcome)


def move_to_built(job: Job, judging: Judging, slot: Slot) -> None:
    """Nothing is graded on a preview. The first to submit has the problem built there and then."""
    own = Problem.objects.select_related("current").filter(pk=judging.submission.problem_id)
    # The wait is the site's doing.
    job.user_id = None

    def write(doing: str, percent: int) -> None:
        leases.held(job).update(doing=f"You are the first here. {doing}: {percent}%")

    with in_slices(job, slot, write, MAX_AUTHORS_BYTES) as book:
        if (problem := own.get()).revision.is_preview:
            build_now(problem.slug, slot, book.report)
    with leases.holding(job):
        update(judging, revision=own.get().revision)
        leases.pause(job)


def run_slice(progress: Progress, slot: Slot, program: Program, runnable: Runnable) -> None:
    """Runs tests until one more like the last would take it past a slice's time."""
    tally, limits = progress.tally, progress.material.task.limits
    shown: dict[str, dict[str, Any]] = {}

    def examine(test: Test, result: results.TestResult, output: BinaryIO) -> None:
        setting = PythonSetting.on(slot, progress.judging.revision, program.language)
        raise_if_site_lacks_library(setting, program, result)
        shown[test.name] = evidence.gather(setting, program, test, result, output).dump()

    started = before = time.monotonic()
    for test in tally.wanted():
        if progress.reserved is not None and test.name not in progress.reserved:
            continue
        now = time.monotonic()
        is_over = progress.unstored and 2 * now - before - started > slices.SLICE_S
        if is_over and not has_run_ahead(slot, runnable, test, limits):
            return
        before = now
        try:
            result = judge_for(tally, slot, runnable, test, limits, examine)
        except JUDGE_FAULTS:
            # It counts only if this test would have run in order.
            if test is tally.awaited and not progress.unstored:
                raise
            return
        progress.add(finding := Finding.of(result, shown.get(test.name)))
        progress.unstored.append(finding)


def finish(progress: Progress, outcome: results.Grade) -> None:
    judging, submission = progress.judging, progress.judging.submission
    compile_error = outcome.compile_error or results.CompileError("")
    with leases.finishing(progress.job):
        if not progress.is_alone:
            if not slices.lock_unless_done(judging):
                return
            slices.clear(judging)
        progress.write_results()
        judging.verdict = outcome.verdict
        judging.is_solved = is_solved(progress.material.task, outcome)
        texts = submission.source + compile_error.message
        credit = outcome.score if is_credited_for_class(judging) else None
        update(
            judging,
            status=Status.DONE,
            finished_at=clock.now(),
            verdict=outcome.verdict,
            score=outcome.score if credit is None or judging.is_solved else 0,
            credit=credit,
            is_solved=judging.is_solved,
            group_scores=outcome.group_scores,
            cpu_ms=max((test.cpu_ms for test in outcome.tests), default=None),
            memory_kib=max((test.memory_kib for test in outcome.tests), default=None),
            compile_message=compile_error.message,
            compile_line=compile_error.line,
            stored_bytes=len(texts.encode()) + progress.stored_bytes,
        )
        if judging.rejudge_id is None:
            explanation.ask_unprompted(judging, progress.job.turn)
            verdicts.has_come(submission, is_solved=judging.is_solved)
    logger.info("submission %d: %s", submission.pk, outcome.verdict)


def raise_if_site_lacks_library(
    setting: PythonSetting, program: Program, failed: results.TestResult
) -> None:
    """It is the site's fault if a solution cannot import what the problem's reference imports."""
    if not (failed.ending.is_failed_import and program.language == PYTHON.key):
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


def show_running(job: Job) -> None:
    own = leases.held(job).exclude(judging__revision__number=0).values("judging")
    # With no join, so that PostgreSQL looks at the status again if it has waited for the row.
    queued = Judging.objects.filter(status=Status.QUEUED, pk__in=own)
    if queued.update(status=Status.RUNNING, version=F("version") + 1):
        announce()


def reset(judging: Judging) -> None:
    if slices.lock_unless_done(judging) and not judging.slices.exists():
        update(judging, status=Status.QUEUED)


def give_up(judging: Judging, error: str) -> None:
    if not slices.lock_unless_done(judging):
        return
    slices.clear(judging)
    judging.results.all().delete()
    update(
        judging, status=Status.DONE, finished_at=clock.now(), verdict=Verdict.JE, judge_error=error
    )
    verdicts.have_changed(Submission.objects.filter(current=judging))


HANDLER = Handler(JUDGE, perform, give_up, reset, show_running)
