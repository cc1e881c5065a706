"""What the jobs that an author starts on a draft share: generating, verifying and strength."""

import dataclasses
import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.languages.toolchains import WARM_PYTHON
from grader.slot import Slot
from grader.tools import ToolError
from judge.accounts.models import User
from judge.judging.long_jobs.logbook import MAX_AUTHORS_BYTES, in_slices
from judge.judging.long_jobs.slicer import progress_in
from judge.judging.models import Analysis, AnalysisKind, Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Rows, cancel_jobs_on
from problems.build.verify import Verification
from problems.definition import Definition, OnProgress, ProblemError
from problems.models import Problem, Revision, TestCase
from problems.storage import drafts, revisions
from problems.storage.stamps import grading_stamp


@dataclass(frozen=True)
class Work:
    definition: Definition
    tests: list[TestCase]
    request: dict[str, Any]
    slot: Slot
    workspace: Path
    on_progress: OnProgress


# Given the work, it returns the result to store.
Analyse = Callable[[Work], dict[str, Any]]
# Given that result with the problem locked, it changes the draft and returns what to store instead.
Conclude = Callable[[Problem, dict[str, Any]], dict[str, Any]]


def job_kind(kind: AnalysisKind) -> JobKind[Analysis]:
    own = Rows(Analysis.objects.filter(kind=kind).select_related("problem"), key="problem__slug")
    priority = Priority.AUTHORING if kind is AnalysisKind.GENERATE else Priority.BACKGROUND
    return JobKind(kind.value, priority, own)


JOB_KINDS = {kind: job_kind(kind) for kind in AnalysisKind}


def start(problem: Problem, kind: AnalysisKind, user: User, **request: object) -> None:
    """Queues an analysis of the draft.

    It replaces any earlier one of its kind, whose worker then finds its lease gone.
    """
    with drafts.locked(problem):
        cancel_jobs_on(earlier := problem.analyses.filter(kind=kind))
        earlier.delete()
        JOB_KINDS[kind].enqueue(problem.analyses.create(kind=kind, request=request), user)


def handler_for(
    kind: AnalysisKind, analyse: Analyse, conclude: Conclude = lambda problem, result: result
) -> Handler[Analysis]:
    return Handler(JOB_KINDS[kind], functools.partial(perform, analyse, conclude), give_up)


def perform(analyse: Analyse, conclude: Conclude, job: Job, asked: Analysis, slot: Slot) -> None:
    """Each claim takes the draft as it is then. Steps that an edit has outdated are done anew."""
    problem, own = asked.problem, Analysis.objects.filter(pk=asked.pk)
    with drafts.locked(problem) as revision, leases.holding(job):
        tests = list(revision.tests.all())
        definition = revisions.definition_of(revision, tests)
        own.update(stamp=grading_stamp(revision), doing=asked.doing if asked.stamp else "Starting")
    with in_slices(job, slot, progress_in(own), MAX_AUTHORS_BYTES) as book:
        try:
            result = analyse(
                Work(definition, tests, asked.request, slot, book.workspace, book.report)
            )
            with drafts.locked(problem), leases.finishing(job):
                own.update(is_done=True, result=conclude(problem, result))
        except (ProblemError, ToolError) as error:
            with leases.finishing(job):
                give_up(asked, str(error))
        finally:
            # Sandboxes for other hash seeds and for checkers would hold memory that is seldom used.
            slot.close(keep=WARM_PYTHON)


def give_up(asked: Analysis, error: str) -> None:
    Analysis.objects.filter(pk=asked.pk).update(is_done=True, error=error)


def result_of(found: Verification, answers: dict[str, str]) -> dict[str, Any]:
    return {
        "is_sound": found.is_sound,
        "findings": [dataclasses.asdict(finding) for finding in found.findings],
        "rows": [dataclasses.asdict(row) for row in found.rows],
        "numbers": list(found.tests),
        "proposed_time_limit_ms": found.proposed_time_limit_ms,
        "answers": answers,
    }


def verified_answers(draft: Revision) -> dict[str, str] | None:
    """The digests of a draft's answers by test key, or None unless it is known to be sound."""
    stamp, current = grading_stamp(draft), draft.problem.current
    latest = draft.problem.analyses.filter(
        kind=AnalysisKind.VERIFY, stamp=stamp, is_done=True
    ).first()
    if latest:
        return latest.result["answers"] if latest.result.get("is_sound") else None
    if current and grading_stamp(current) == stamp:
        # Nothing that affects grading differs from the current revision.
        return dict(current.tests.values_list("key", "answer_digest"))
    return None
