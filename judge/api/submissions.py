from contextlib import aclosing
from typing import Annotated, Any

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest
from ninja import Query, Router, Status

from judge.accounts.models import User
from judge.api import schemas
from judge.api.auth import Token, caller
from judge.api.problems import published_problem
from judge.judging.submitting import submit
from judge.submissions.access import submission_for
from judge.submissions.models import Submission
from judge.submissions.reports import Report, report_of
from judge.submissions.watcher import SUBMISSIONS, watcher

LONGEST_WAIT_S = 120

router = Router(tags=["submissions"], auth=Token())


def state_of(submission: Submission, report: Report) -> dict[str, Any]:
    compile_error = {"message": report.compile_message, "line": report.compile_line or None}
    return {
        "id": submission.pk,
        "problem": submission.problem.slug,
        "language": submission.language,
        "created_at": submission.created_at,
        "status": report.status.value,
        "verdict": report.verdict,
        "score": report.score,
        "cpu_ms": report.cpu_ms,
        "memory_kib": report.memory_kib,
        "compile_error": compile_error if report.compile_message else None,
        "test_count": report.test_count,
        "tests": report.tests,
    }


def take(user: User, body: schemas.NewSubmission) -> dict[str, Any]:
    if body.contest:
        raise Http404(f"There is no contest {body.contest[:100]!a}.")
    submission = submit(user, published_problem(body.problem), body.language, body.source)
    return state_of(submission, report_of(submission.judging))


def load(user: User, submission_id: int) -> tuple[Submission, Report]:
    submission = submission_for(user, submission_id)
    return submission, report_of(submission.judging)


@router.post(
    "/submissions",
    response={201: schemas.SubmissionState, frozenset({400, 401, 404, 422, 429}): schemas.Error},
    summary="Submit a solution",
)
async def create_submission(request: HttpRequest, body: schemas.NewSubmission) -> Status[Any]:
    return Status(201, await sync_to_async(take)(caller(request), body))


@router.get(
    "/submissions/{int:submission_id}",
    response={200: schemas.SubmissionState, frozenset({401, 403, 404, 422}): schemas.Error},
    summary="Get one of your submissions",
)
async def get_submission(
    request: HttpRequest,
    submission_id: int,
    wait: Annotated[float, Query(ge=0, allow_inf_nan=False)] = 0,
) -> dict[str, Any]:
    """`wait` holds the reply until the submission is done, for that many seconds (120 at most)."""
    submission, report = await sync_to_async(load)(caller(request), submission_id)
    if wait and not report.is_done:
        following = watcher.follow(
            SUBMISSIONS, submission_id, min(wait, LONGEST_WAIT_S), only_when_done=True
        )
        async with aclosing(following) as reports:
            async for report in reports:
                return state_of(submission, report)
        submission, report = await sync_to_async(load)(caller(request), submission_id)
    return state_of(submission, report)
