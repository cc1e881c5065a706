"""Asking why a submission failed, and trying its code on an input that was shown."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from grader.tracing.traces import Trace
from judge.access.aids import Aid, aids_for
from judge.access.problems import problem_for
from judge.infra.downloads import attachment
from judge.judging.jobs import explanation
from judge.judging.jobs.run import start
from judge.judging.queue.admission import SubmissionRefused
from judge.submissions.access import own_runs, submission_for
from judge.submissions.explanation_reports import explanations_of
from judge.submissions.models import Run, Submission
from judge.submissions.run_reports import run_report_of
from judge.web.common.requests import is_htmx, signed_in_user
from judge.web.explanations.stepper import stepper_context
from problems.storage import store


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def explanations(request: HttpRequest, submission_id: int) -> HttpResponse:
    user, refusal = signed_in_user(request), ""
    submission = submission_for(user, submission_id)
    if request.method == "POST":
        try:
            explanation.ask(user, submission.judging, request.POST.get("question", ""))
        except SubmissionRefused as error:
            refusal = str(error)
    if is_htmx(request):
        context = {"explanations": explanations_of(submission.judging), "refusal": refusal}
        return render(request, "explanations/panel.html", context)
    if refusal:
        messages.error(request, refusal)
    return redirect(submission)


@require_safe
@login_required
@never_cache
def smallest_file(request: HttpRequest, submission_id: int, part: str) -> HttpResponseBase:
    judging = submission_for(signed_in_user(request), submission_id).judging
    for answer in explanations_of(judging).answers:
        if answer.failing and (digest := answer.failing.evidence.downloads.get(part)):
            return attachment(store.opened(digest), f"smallest-{part}.txt")
    raise Http404


@require_POST
@login_required
def try_submission(request: HttpRequest, submission_id: int) -> HttpResponse:
    submission = submission_for(signed_in_user(request), submission_id)
    return try_again(request, submission, submission.problem.slug)


@require_POST
@login_required
def try_run(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(own_runs(signed_in_user(request)), pk=run_id)
    return try_again(request, run, run.revision.problem.slug)


def try_again(request: HttpRequest, earlier: Submission | Run, slug: str) -> HttpResponse:
    problem = problem_for(signed_in_user(request), slug)
    parts = (earlier.language, earlier.source, request.POST.get("input", ""))
    try:
        run = start(signed_in_user(request), problem, *parts, is_traced="trace" in request.POST)
    except SubmissionRefused as refusal:
        messages.error(request, str(refusal))
        return redirect(earlier)
    return redirect(run)


@require_safe
@login_required
@never_cache
def trace(request: HttpRequest, run_id: int) -> HttpResponse:
    user = signed_in_user(request)
    run = get_object_or_404(own_runs(user).select_related("revision"), pk=run_id, is_traced=True)
    if Aid.STEPS not in aids_for(user.pk, run.revision):
        raise Http404
    context = {"run": run_report_of(run), "revision": run.revision, "has_trace": bool(run.trace)}
    if run.trace:
        context |= stepper_context(request, Trace.load(run.trace), run.source, run.input)
    return render(request, "explanations/trace.html", context)
