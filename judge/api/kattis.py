"""The three addresses of kattis-cli, which signs in with a username and an API token."""

from datetime import timedelta

from allauth.core import ratelimit
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from grader.languages.catalog import LANGUAGES, PYTHON, Language
from grader.languages.source import SourceError, decode_source
from grader.tasks import MAX_FILE_BYTES
from grader.verdicts import Verdict
from judge.access.contests import seat_for
from judge.access.exams import check_request
from judge.accounts.adapter import AccountAdapter
from judge.accounts.models import User
from judge.accounts.tokens import digest_of, user_with_token
from judge.api.submissions import submit_named
from judge.contests.models import Phase
from judge.infra.clock import as_of_arrival
from judge.judging.queue.admission import SubmissionRefused
from judge.standings.agenda import contests_ahead
from judge.submissions.access import submission_for
from judge.submissions.models import Status
from judge.submissions.reports import Report, report_of

# It is no session: it opens only these addresses, and ends with its token.
COOKIE, COOKIE_LIFE = "cairn_kattis", timedelta(days=1)
WAITING, RUNNING = 4, 5
STATUSES = {"JE": 6, "CE": 8, "RTE": 9, "MLE": 10, "OLE": 11, "TLE": 12, "WA": 14, "AC": 16}


def text(words: str, status: int = 200) -> HttpResponse:
    return HttpResponse(f"{words}\n", "text/plain; charset=utf-8", status=status)


@csrf_exempt
@require_POST
def login(request: HttpRequest) -> HttpResponse:
    name, token = request.POST.get("user", ""), request.POST.get("token", "").strip()
    failures = {"action": "login_failed", "key": AccountAdapter().key_for_failures(request, name)}
    if not (
        ratelimit.consume(request, action="login")
        and ratelimit.consume(request, **failures, dry_run=True)
    ):
        wait_s = settings.WRONG_PASSWORDS_WINDOW_S
        reply = text(f"There were too many tries. Try again in {wait_s // 60} minutes.", 429)
        reply["Retry-After"] = wait_s
        return reply
    if user_with_token(name, token) is None:
        ratelimit.consume(request, **failures)
        return text("Give your username and an API token. A password will not do.", 403)
    reply = text("Login successful")
    reply.set_signed_cookie(
        COOKIE,
        digest_of(token),
        max_age=COOKIE_LIFE,
        path="/kattis/",
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return reply


def client_of(request: HttpRequest) -> User:
    digest = request.get_signed_cookie(COOKIE, "", max_age=COOKIE_LIFE)
    user = User.objects.filter(api_tokens__digest=digest, is_active=True).first()
    if user is None:
        raise PermissionDenied("Sign in first.")
    check_request(user, request)
    return user


def language_named(name: str) -> Language:
    wanted = name.partition(" (")[0].strip().casefold()
    for each in LANGUAGES.values():
        if wanted in (each.key, each.name.casefold()) or (each, wanted) == (PYTHON, "python 3"):
            return each
    raise SubmissionRefused(f"{name[:40]!a} is not a language here. Name another with -l.")


def slug_for(user: User, problem: str, contest: str) -> str:
    """In a contest, a problem's letter will do, as from a file called a.py."""
    if len(problem) == 1:
        running = [x.contest.slug for x in contests_ahead(user) if x.phase is Phase.RUNNING]
        if slug := contest or (running[0] if len(running) == 1 else ""):
            letters = {x.label: x.problem.slug for x in seat_for(user, slug).entries()}
            return letters.get(problem.upper(), problem)
    return problem


@csrf_exempt
@require_POST
@as_of_arrival
def submit(request: HttpRequest) -> HttpResponse:
    try:
        user = client_of(request)
    except PermissionDenied as refusal:
        return text(str(refusal), 403)
    files, contest = request.FILES.getlist("sub_file[]"), request.POST.get("contest", "")
    try:
        if len(files) != 1:
            raise SubmissionRefused(f"A solution is one file, and {len(files)} were sent.")
        language = language_named(request.POST.get("language", ""))
        source = decode_source(files[0].read(MAX_FILE_BYTES + 1), is_python=language.is_python)
        slug = slug_for(user, request.POST.get("problem", ""), contest)
        made = submit_named(user, slug, contest, language.key, source)
    except (SubmissionRefused, SourceError, PermissionDenied, Http404) as refusal:
        # With any other status, the client would print the number and not the reason.
        return text(f"Nothing was submitted. {refusal}")
    return text(f"Submission received. Submission ID: {made.pk}.")


def row_of(report: Report) -> str:
    """The client takes each "<i" but the first for a test."""
    passed = {each.number: each.verdict is Verdict.AC for each in report.tests}
    marks = [passed[each] for each in sorted(passed)]
    classes = ["is-accepted" if each else "is-rejected" for each in marks]
    classes += ["is-empty"] * (report.test_count - len(marks))
    score = f" ({report.score:g})" if report.score and not report.is_solved else ""
    return (
        f'<div><span data-type="status"><i></i>{report.verdict or ""}{score}</span>'
        f'<span data-type="cpu">{(report.cpu_ms or 0) / 1000:.2f} s</span>'
        + "".join(f'<i class="{each}" title=""></i>' for each in classes)
        + "</div>"
    )


@require_safe
@never_cache
def submission(request: HttpRequest, submission_id: int) -> HttpResponse:
    if "json" not in request.GET:
        return redirect("submission", submission_id)
    try:
        user = client_of(request)
        report = report_of(submission_for(user, submission_id).judging, user.pk)
    except (PermissionDenied, Http404) as refusal:
        return text(str(refusal), 404 if isinstance(refusal, Http404) else 403)
    under_way = WAITING if report.status is Status.QUEUED else RUNNING
    return JsonResponse(
        {
            "status_id": STATUSES[report.verdict] if report.verdict else under_way,
            "testcase_index": len(report.tests),
            "row_html": row_of(report),
            "feedback_html": format_html("<pre>{}\n</pre>", report.compile_message),
        }
    )


@require_safe
def submission_list(request: HttpRequest) -> HttpResponse:
    return redirect("submissions")


app_name = "kattis"
urlpatterns = [
    path("login", login, name="login"),
    path("submit", submit, name="submit"),
    path("submissions", submission_list, name="submissions"),
    path("submissions/<int:submission_id>", submission),
]
