"""The job of explaining a verdict. It never changes the judging."""

import dataclasses
import filecmp
import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F

from grader.kinds.test_files import id_in
from grader.slot import Slot
from grader.tasks import Program
from grader.tools import ToolError
from grader.tracing.line_times import time_by_line
from grader.verdicts import Verdict
from judge.access.aids import Aid
from judge.accounts.models import User
from judge.infra.live_updates import announce
from judge.judging.jobs.run import as_stored
from judge.judging.long_jobs.logbook import in_slices
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.admission import WINDOWS, SubmissionRefused, check_rate, lock
from judge.judging.queue.kinds import Handler, JobKind, Rows
from judge.submissions import evidence
from judge.submissions.explanation_reports import RAISED, aids_with, is_withheld, questions_about
from judge.submissions.models import Explanation, ExplanationKind, Judging, Status, Submission
from judge.submissions.reports import report_of
from judge.submissions.setting import PythonSetting
from problems.analysis.budget import Budget
from problems.analysis.growth.measure import measure_growth
from problems.analysis.growth.results import Resource
from problems.analysis.search.smallest import BUDGET_S, find_smallest, no_search_reason
from problems.build import builder
from problems.definition import Definition, ProblemError
from problems.models import TestCase
from problems.storage import revisions, store

logger = logging.getLogger(__name__)

GROWTH_BUDGET_S = 12
MAX_SAMPLED_MS = 1500
PROBLEM_AT_FAULT = "one of the problem's own programs failed. Tell its author"
EXPLAIN = JobKind(
    "explain", Priority.EXPLAINING, Rows(Explanation.objects.select_related("judging__revision"))
)


def ask(user: User, judging: Judging, question: str) -> None:
    aids = aids_with(judging)
    if question not in questions_about(judging, aids):
        raise SubmissionRefused("That cannot be explained for this submission.")
    with transaction.atomic():
        lock(user)
        if earlier := judging.explanations.filter(question=question).first():
            if not is_withheld(earlier, aids):
                return
            earlier.delete()
        limit = settings.CAIRN.explanations_per_hour
        check_rate(user, user.explanations.all(), limit, "explanations", "an hour")
        # Two people may ask at once: the submission's author and an admin.
        made, is_new = judging.explanations.get_or_create(
            question=question, defaults={"user": user}
        )
        if is_new:
            EXPLAIN.enqueue(made, user, language=judging.submission.language)


def ask_unprompted(judging: Judging, turn: int) -> None:
    """Queues the explanation that a new verdict calls for. Set `judging.verdict` first.

    So as not to hold the verdict up, its job checks the hourly limit.
    """
    if judging.verdict in RAISED and Aid.EXPLANATIONS in aids_with(judging):
        own = {"user_id": judging.submission.user_id}
        made = judging.explanations.create(question=RAISED[judging.verdict], **own)
        EXPLAIN.enqueue(made, None, language=judging.submission.language, turn=turn, **own)


def is_over_limit(asked: Explanation) -> bool:
    hour = asked.created_at - WINDOWS["an hour"], asked.created_at
    earlier = asked.user.explanations.filter(created_at__range=hour, pk__lt=asked.pk)
    return earlier.count() >= settings.CAIRN.explanations_per_hour and not asked.user.is_admin


def is_outdated(asked: Explanation) -> bool:
    """Whether its asker's next submission to the problem has got a verdict while it waited."""
    submission = asked.judging.submission
    later = Submission.objects.filter(
        user=submission.user_id, problem=submission.problem_id, pk__gt=submission.pk
    )
    judged = later.filter(current__rejudge=None, current__finished_at__gt=asked.created_at)
    return asked.user_id == submission.user_id and judged.exists()


@dataclass(frozen=True)
class Work:
    judging: Judging
    definition: Definition
    program: Program
    slot: Slot
    workspace: Path
    budget: Budget
    # The test that gave the verdict, if it may be shown.
    failed_test: TestCase | None


def perform(job: Job, asked: Explanation, slot: Slot) -> None:
    if asked.status != Status.RUNNING and (is_outdated(asked) or is_over_limit(asked)):
        with leases.finishing(job):
            asked.delete()
            transaction.on_commit(announce)
        return
    with leases.holding(job):
        update(asked, status=Status.RUNNING)
    judging, is_search = asked.judging, asked.question == ExplanationKind.FAILURE
    with in_slices(job, slot, lambda doing, _: update(asked, doing=doing)) as book:
        work = Work(
            judging,
            revisions.definition_for_new_inputs(judging.revision),
            Program(judging.submission.language, judging.submission.source),
            slot,
            book.workspace,
            Budget(BUDGET_S if is_search else GROWTH_BUDGET_S, slot, book.report),
            shown_failure(judging),
        )
        try:
            result, used_test = ANSWERERS[ExplanationKind(asked.question)](work)
        except (ProblemError, ToolError) as error:
            # The error is only logged, since it may quote the author's programs.
            logger.warning("submission %d could not be explained: %s", judging.submission_id, error)
            result, used_test = {"reason": PROBLEM_AT_FAULT}, False
        is_from_test = bool(used_test and work.failed_test and not work.failed_test.is_sample)
        with leases.finishing(job):
            update(asked, status=Status.DONE, result=result, is_from_test=is_from_test)


def reset(asked: Explanation) -> None:
    update(asked, status=Status.QUEUED)


def give_up(asked: Explanation, error: str) -> None:
    update(asked, status=Status.DONE, result={"reason": "the site failed. Tell its admin"})


def update(asked: Explanation, **fields: object) -> None:
    Explanation.objects.filter(pk=asked.pk).update(version=F("version") + 1, **fields)
    transaction.on_commit(announce)


def shown_failure(judging: Judging) -> TestCase | None:
    failed = report_of(judging).failed_test
    if not (failed and failed.evidence):
        return None
    return judging.revision.tests.get(position=failed.number)


def search(work: Work) -> tuple[dict[str, Any], bool]:
    """Looks for the smallest failing input.

    Returns the fields of an Answer, and whether they derive from the failed test.
    """
    if reason := no_search_reason(work.definition):
        return {"reason": reason}, False
    test = work.failed_test
    tests = work.judging.revision.tests.filter(is_sample=False)
    hidden = (
        [] if Aid.TESTS in aids_with(work.judging) else tests.values_list("input_digest", flat=True)
    )
    found = find_smallest(
        work.definition,
        work.slot,
        work.workspace,
        work.program,
        work.budget,
        lambda: store.local_path(test.input_digest) if test else None,
        set(hidden),
        revisions.sample_inputs(work.judging.revision),
    )
    result: dict[str, Any] = {"inputs_tried": found.inputs_tried, "is_shrunk": found.is_shrunk}
    if failure := found.failure:
        with failure.output.open("rb") as output:
            setting = PythonSetting.on(work.slot, work.judging.revision, work.program.language)
            seen = evidence.gather(setting, work.program, failure.test, failure.result, output)
            seen = evidence.with_downloads(seen, failure.test)
        result["failing"] = as_stored(failure.result, seen)
        result["is_the_test"] = bool(
            test and filecmp.cmp(failure.test.input, store.local_path(test.input_digest), False)
        )
    return result, found.is_from_test or result.get("is_the_test", False)


def measure(work: Work, resource: Resource) -> tuple[dict[str, Any], Path | None]:
    parts = (work.definition, work.slot, work.workspace, work.program, resource, work.budget)
    growth, hardest = measure_growth(*parts)
    return {"growth": growth.dump()}, hardest


def memory(work: Work) -> tuple[dict[str, Any], bool]:
    return measure(work, Resource.MEMORY)[0], False


def time(work: Work) -> tuple[dict[str, Any], bool]:
    result, given = measure(work, Resource.TIME)
    revision, name = work.judging.revision, "a generated input"
    if not revision.can_trace(work.program.language):
        return result, False
    test = work.failed_test if work.judging.verdict == Verdict.TLE else None
    if not (test or given):
        test = revision.tests.filter(is_sample=True).last()
    if test:
        given = store.local_path(test.input_digest)
        name = f"{'sample' if test.is_sample else 'test'} {test.position}"
    if given and not (revision.is_function and id_in(given)):
        work.budget.allows("Timing each line")
        limits = builder.limits_of(work.definition)
        limits = dataclasses.replace(limits, time_ms=min(limits.time_ms, MAX_SAMPLED_MS))
        program = builder.as_run(work.definition, work.program)
        files = revisions.files_of(test or revision.tests.filter(is_sample=True).first())
        shares = time_by_line(work.slot, program, given, limits, files)
        result |= {"shares": shares, "timed_on": name}
    return result, test is not None and test == work.failed_test


ANSWERERS = {
    ExplanationKind.FAILURE: search,
    ExplanationKind.TIME: time,
    ExplanationKind.MEMORY: memory,
}
HANDLER = Handler(EXPLAIN, perform, give_up, reset)
