"""The API's routes for runs, which try a solution and count for nothing."""

from typing import Any

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest
from ninja import Field, Router, Schema, Status

from grader.feedback.contrast import Excerpt
from grader.verdicts import Verdict
from judge.access.problems import problem_for
from judge.accounts.models import User
from judge.api import schemas
from judge.api.auth import Token, caller
from judge.api.long_poll import Wait, once_done
from judge.api.submissions import compile_error
from judge.judging.jobs.run import start
from judge.submissions.access import own_runs
from judge.submissions.run_reports import Tried, run_report_of
from judge.submissions.watcher import RUNS

router = Router(tags=["runs"], auth=Token())


class NewRun(schemas.Solution):
    input: str | None = Field(None, description="By default it runs on the samples")


class RunTest(Schema):
    name: str
    verdict: Verdict = Field(description="With a note, AC means only that the program ended")
    cpu_ms: int
    memory_kib: int
    explanation: str
    note: str = Field(description="Why the output was compared with nothing, if so")
    output: str | None
    expected: str | None
    is_cut: bool = Field(description="Whether those two are only the part around the difference")
    stderr: str


class RunState(Schema):
    id: int
    status: schemas.Progress
    verdict: Verdict | None = Field(description="null also if the output was compared with nothing")
    compile_error: schemas.CompileError | None
    tests: list[RunTest]


def text_of(excerpt: Excerpt | None) -> str | None:
    return excerpt.text if excerpt else None


def shown(test: Tried) -> dict[str, Any]:
    output, expected = test.evidence.output, test.evidence.expected
    return vars(test) | {
        "output": text_of(output),
        "expected": text_of(expected),
        "is_cut": any(
            each and (each.is_cut_before or each.is_cut_after) for each in (output, expected)
        ),
        "stderr": test.evidence.stderr,
    }


def state_of(user: User, run_id: int) -> dict[str, Any]:
    run = own_runs(user).filter(pk=run_id, is_traced=False).first()
    if run is None:
        raise Http404(f"You have no run {run_id}. Your latest runs are kept for an hour.")
    report = run_report_of(run)
    test = report.shown_test if report.is_done else None
    verdict = test.verdict if test and not (test.note and test.verdict is Verdict.AC) else None
    return {
        "id": run.pk,
        "status": str(run.status),
        "verdict": Verdict.JE if run.has_failed else Verdict.CE if run.compile_message else verdict,
        "compile_error": compile_error(run.compile_message, run.compile_line),
        "tests": list(map(shown, report.tests)),
    }


@router.post(
    "/runs",
    response={201: RunState, **schemas.ERRORS},
    summary="Run a solution on the samples or on your own input; it counts for nothing",
)
def create_run(request: HttpRequest, body: NewRun) -> Status[Any]:
    user = caller(request)
    run = start(
        user, problem_for(user, body.problem), body.language, body.read_source(), body.input
    )
    return Status(201, state_of(user, run.pk))


@router.get("/runs/{int:run_id}", response={200: RunState, **schemas.ERRORS}, summary="Get a run")
async def get_run(request: HttpRequest, run_id: int, wait: Wait = 0) -> dict[str, Any]:
    state = await sync_to_async(state_of)(caller(request), run_id)
    if not wait or state["status"] == "done":
        return state
    await once_done(RUNS, run_id, wait)
    return await sync_to_async(state_of)(caller(request), run_id)
