"""The problem page, and submitting from it."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from grader.languages import LANGUAGES, PYTHON, language_of_file
from grader.source import MAX_FILE_BYTES, TOO_LARGE, SourceError, decode_source
from judge.accounts.models import User
from judge.judging.capacity import offered_languages
from judge.judging.submitting import SubmissionRefused, TooManySubmissions, submit
from judge.submissions.models import Submission
from judge.submissions.reports import report_of
from judge.web.views.reading import statement_context
from judge.web.views.requests import signed_in_user
from problems.models import Problem


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache  # Or Back would show the source to the next person at a shared computer.
def problem(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Problem.objects.published(), slug=slug)
    if request.method == "POST":
        return take_submission(request, found)
    editor: dict[str, Any] = {"source": "", "language": PYTHON.key}
    if start := starting_point(request, found):
        editor = {
            "source": start.source,
            "language": start.language,
            "report": report_of(start.judging),
            "is_chosen": "from" in request.GET,
        }
    return render_problem(request, found, editor)


def starting_point(request: HttpRequest, problem: Problem) -> Submission | None:
    """The user's own submission that ?from= names, or else their latest."""
    if not request.user.is_authenticated:
        return None
    own = Submission.objects.filter(user=request.user, problem=problem)
    if (chosen := request.GET.get("from", "")[:18]).isdecimal():
        own = own.filter(pk=int(chosen))
    return own.select_related("current__revision").order_by("-pk").first()


def render_problem(
    request: HttpRequest, problem: Problem, editor: dict[str, Any], status: int = 200
) -> HttpResponse:
    revision = problem.revision
    context = statement_context(request, problem) | {
        "problem": problem,
        "revision": revision,
        "languages": [
            (LANGUAGES[key], text)
            for key, text in offered_languages().items()
            if revision.allows(key)
        ],
        "most_file_bytes": MAX_FILE_BYTES,
        "may_edit": may_edit(request, problem),
        "too_large": TOO_LARGE,
    }
    return render(request, "problems/problem.html", context | editor, status=status)


def may_edit(request: HttpRequest, problem: Problem) -> bool:
    user = request.user
    return isinstance(user, User) and user.problems_to_edit().filter(pk=problem.pk).exists()


def take_submission(request: HttpRequest, problem: Problem) -> HttpResponse:
    is_htmx = bool(getattr(request, "htmx", False))
    if not request.user.is_authenticated and is_htmx:
        return HttpResponseClientRedirect(redirect_to_login(request.path).url)
    typed, language = request.POST.get("source", ""), request.POST.get("language", PYTHON.key)
    try:
        if not request.user.is_authenticated:
            raise SubmissionRefused("You are signed out. Copy your code, then sign in to submit.")
        source = typed
        if upload := request.FILES.get("file"):
            source, language = read_upload(upload, language)
        submission = submit(signed_in_user(request), problem, language, source, merge_repeat=True)
    except (SubmissionRefused, SourceError) as refusal:
        status = 429 if isinstance(refusal, TooManySubmissions) else 422
        if is_htmx:
            response = HttpResponse(str(refusal), "text/plain; charset=utf-8", status=status)
        else:
            editor = {"source": typed, "language": language, "error": refusal, "is_chosen": True}
            response = render_problem(request, problem, editor, status)
        if isinstance(refusal, TooManySubmissions):
            response["Retry-After"] = refusal.wait_s
        return response
    if not is_htmx:
        return redirect(submission)
    context = {"report": report_of(submission.judging)}
    return render(request, "submissions/report.html", context)


def read_upload(upload: UploadedFile, chosen_language: str) -> tuple[str, str]:
    """The file's text, and its language. PyPy stays chosen for a .py file."""
    language = LANGUAGES.get(chosen_language, PYTHON)
    by_name = language_of_file(upload.name or "")
    if by_name and by_name.syntax != language.syntax:
        language = by_name
    content = upload.read(MAX_FILE_BYTES + 1)
    return decode_source(content, is_python=language.is_python), language.key


@require_POST
def read_file(request: HttpRequest) -> HttpResponse:
    """Decodes a file for the editor, so that browsers and the command line read it alike."""
    try:
        if "file" not in request.FILES:
            raise SourceError("No file was sent.")
        upload = request.FILES.getlist("file")[0]
        source, language = read_upload(upload, request.POST.get("language", ""))
    except SourceError as error:
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=422)
    return JsonResponse({"source": source, "language": language})
