"""The API's routes for submitting a solution and reading submissions."""

from typing import Any

from asgiref.sync import sync_to_async
from django.core.validators import slug_re
from django.http import HttpRequest
from ninja import Query, Router, Status

from judge.access.contests import seat_at, seat_for
from judge.access.problems import problem_for
from judge.accounts.models import User
from judge.api import schemas
from judge.api.auth import Token, caller
from judge.api.long_poll import Wait, once_done
from judge.api.pagination import Page, Window
from judge.infra.clock import as_of_arrival
from judge.judging.queue.line import Line, line_now
from judge.judging.submit import submit
from judge.submissions.access import own_submissions, submission_for
from judge.submissions.models import Judging, Submission
from judge.submissions.reports import Report, report_of
from judge.submissions.watcher import SUBMISSIONS

router = Router(tags=["submissions"], auth=Token())


def summary_of(submission: Submission, result: Judging | Report) -> dict[str, Any]:
    return {
        "id": submission.pk,
        "problem": submission.problem.slug,
        "contest": submission.contest.slug if submission.contest else None,
        "language": submission.language,
        "created_at": submission.created_at,
        "status": str(result.status),
        "verdict": result.verdict or None,
        "score": result.score,
        "cpu_ms": result.cpu_ms,
        "memory_kib": result.memory_kib,
    }


def compile_error(message: str, line: int) -> dict[str, Any] | None:
    return {"message": message, "line": line or None} if message else None


def state_of(submission: Submission, report: Report) -> dict[str, Any]:
    line = line_now() if not report.is_done else Line({}, True)
    return summary_of(submission, report) | {
        "queue_place": line.places.get(submission.pk),
        "has_worker": line.has_worker,
        "compile_error": compile_error(report.compile_message, report.compile_line),
        "test_count": report.test_count,
        "tests": report.tests,
    }


def submit_named(user: User, slug: str, contest: str, language: str, source: str) -> Submission:
    seat = seat_for(user, contest) if contest else None
    if seat:
        seat.check_open()
    problem = problem_for(user, slug)
    if seat:
        seat.check_submitting(problem)
    # If the problem is in a contest that is running for them, it counts there, even if a past
    # contest was named.
    return submit(user, problem, language, source, seat_at(user, problem, contest))


def state_now(submission: Submission) -> dict[str, Any]:
    return state_of(submission, report_of(submission.judging))


@router.post(
    "/submissions",
    response={201: schemas.SubmissionState, **schemas.ERRORS},
    summary="Submit a solution",
)
@as_of_arrival
def create_submission(request: HttpRequest, body: schemas.NewSubmission) -> Status[Any]:
    where = body.problem, body.contest or ""
    made = submit_named(caller(request), *where, body.language, body.read_source())
    return Status(201, state_now(made))


@router.get(
    "/submissions",
    response={200: Page[schemas.SubmissionSummary], **schemas.ERRORS},
    summary="List your submissions, the latest first",
)
def list_submissions(
    request: HttpRequest, window: Query[Window], problem: str = "", contest: str = ""
) -> dict[str, Any]:
    own = own_submissions(caller(request)).select_related("problem", "contest", "current")
    for field, slug in (("problem__slug", problem), ("attempts__contest__slug", contest)):
        if slug:
            own = own.filter(**{field: slug}) if slug_re.match(slug) else own.none()
    return window.page_of(
        own.defer("source").order_by("-pk"), lambda each: summary_of(each, each.judging)
    )


@router.get(
    "/submissions/{int:submission_id}",
    response={200: schemas.SubmissionState, **schemas.ERRORS},
    summary="Get a submission",
)
async def get_submission(
    request: HttpRequest, submission_id: int, wait: Wait = 0
) -> dict[str, Any]:
    user = caller(request)
    submission = await sync_to_async(submission_for)(user, submission_id)
    if wait and not submission.judging.verdict:
        if done := await once_done(SUBMISSIONS, submission_id, wait):
            return state_of(submission, done)
        submission = await sync_to_async(submission_for)(user, submission_id)
    return await sync_to_async(state_now)(submission)
