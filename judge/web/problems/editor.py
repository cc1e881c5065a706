"""The problem page, and running and submitting from it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from grader.languages.catalog import LANGUAGES, PYTHON, language_of_file
from grader.languages.source import TOO_LARGE, SourceError, decode_source
from grader.tasks import MAX_FILE_BYTES
from judge.access.aids import Aid, aids_for
from judge.access.classes import counting_on
from judge.access.contests import seat_at, withdrawals_of
from judge.access.exams import sitting_of
from judge.access.problems import editable_by, problem_for
from judge.accounts.models import User
from judge.contests.models import Phase
from judge.infra import clock
from judge.infra.clock import as_of_arrival
from judge.judging.jobs import collection
from judge.judging.jobs.run import start
from judge.judging.queue.admission import SubmissionRefused, TooManySubmissions
from judge.judging.queue.capacity import offered_languages
from judge.judging.submit import submit
from judge.marking import gradebook
from judge.standings import progress
from judge.standings.solved import unsolved_for
from judge.submissions.access import own_and_teams, own_runs, own_submissions
from judge.submissions.models import Run, Submission
from judge.submissions.reports import report_of
from judge.submissions.run_reports import run_report_of
from judge.web.common.requests import is_htmx, number_in, signed_in_user, viewer
from judge.web.problems.panes import PANES, tab_choices
from judge.web.problems.syntax import OWN_PYTHON, PYTHON_WORDS
from judge.web.saving.repeats import repeatable
from problems.models import Problem
from problems.storage.samples import first_input

SIGNED_OUT = "You are signed out, so nothing was sent. Your code is kept."
OTHER_ACCOUNT = (
    "Another account has signed in since this page was opened, so nothing was sent. "
    "Sign out of that one first."
)


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache  # Or Back would show the source to the next person at a shared computer.
@as_of_arrival
def problem(request: HttpRequest, slug: str, pane: str = "statement") -> HttpResponse:
    # Before finding the problem: a contest's problem would be a 404 for someone signed out.
    if request.method == "POST" and (refusal := refuse_sender(request)):
        return refusal
    found = problem_for(viewer(request), slug)
    if request.method == "POST":
        return take_solution(request, found)
    editor: dict[str, Any]
    if run := chosen_run(request, found):
        editor = {
            "source": run.source,
            "language": run.language,
            "own_input": None if run.is_on_samples else run.input,
            "run": run_report_of(run),
            "is_chosen": True,
        }
    elif "review" not in request.GET and (start := starting_point(request, found)):
        editor = {
            "source": start.source,
            "language": start.language,
            "report": report_of(start.judging),
            "is_chosen": "from" in request.GET,
        }
    else:
        starter = found.revision.starter
        editor = {"source": starter, "language": PYTHON.key if starter else usual_language(request)}
        editor["is_chosen"] = editor["is_review"] = "review" in request.GET
    sitting = sitting_of(viewer(request))
    draft = sitting and sitting.drafts.filter(problem=found).first()
    if draft and not (run or "from" in request.GET):
        editor |= {"source": draft.source, "language": draft.language, "is_chosen": True}
        editor["is_exam_draft"] = True
    return render_problem(request, found, editor, pane)


def refuse_sender(request: HttpRequest) -> HttpResponse | None:
    """Refuses code unless it is from the account whose page it was typed on, which ?as= names.

    Without JavaScript, `saving.rescue` turns either refusal into a page that can send it again.
    """
    user = viewer(request)
    if user and number_in(request, "as") in (None, user.pk):
        return None
    if is_htmx(request):
        words = OTHER_ACCOUNT if user else SIGNED_OUT
        return HttpResponse(words, "text/plain; charset=utf-8", status=403)
    if user:
        raise PermissionDenied(OTHER_ACCOUNT)
    return redirect_to_login(request.path)


def usual_language(request: HttpRequest) -> str:
    own = Submission.objects.filter(user=viewer(request)).order_by("-pk")
    return own.values_list("language", flat=True).first() or PYTHON.key


def chosen_run(request: HttpRequest, problem: Problem) -> Run | None:
    """The user's own run that ?run= names. Without JavaScript, this is how its result is seen."""
    user, chosen = viewer(request), number_in(request, "run")
    return (
        own_runs(user).filter(pk=chosen, revision__problem=problem, is_traced=False).first()
        if user and chosen
        else None
    )


def starting_point(request: HttpRequest, problem: Problem) -> Submission | None:
    """The submission of the user's, or their team's, that ?from= names, or else their latest."""
    if not request.user.is_authenticated:
        return None
    user, chosen = viewer(request), number_in(request, "from")
    own = own_and_teams(user).filter(pk=chosen) if chosen else own_submissions(user)
    return own.filter(problem=problem).select_related("current__revision").order_by("-pk").first()


def render_problem(
    request: HttpRequest, problem: Problem, editor: dict[str, Any], pane: str
) -> HttpResponse:
    revision, user = problem.revision, viewer(request)
    own = progress.opening(user, problem) if user else None
    is_solved = bool(own and own.solved_at)
    sample = first_input(revision)
    aids = aids_for(user.pk if user else None, revision)
    seat = seat_at(user, problem, request.POST.get("contest") or request.GET.get("contest", ""))
    choices, address = tab_choices(request), problem.get_absolute_url()
    context = PANES[pane](request, problem, is_solved, aids) | {
        "seat": seat,
        "is_bookmarked": own and own.is_bookmarked,
        "has_note": user and user.notes.filter(problem=problem).exists(),
        "python_words": PYTHON_WORDS,
        "own_python": OWN_PYTHON,
        "sitting": sitting_of(user),
        "opened_ms": round(1000 * clock.now().timestamp()),
        "assignments": [
            (each, each.due_for(user.pk), gradebook.tries_left(each, user.pk, problem.pk))
            for each in counting_on(user, problem.pk)
        ]
        if user
        else [],
        "pane": pane,
        "pane_address": address if pane == "statement" else request.path,
        "tab_query": f"?{urlencode(choices)}" if choices else "",
        "form_address": f"{address}?as={user.pk}" if user else address,
        **standing_on(user, problem, is_solved),
        "sample_input": sample.input if sample else "",
        "problem": problem,
        "revision": revision,
        "languages": [
            (LANGUAGES[key], text)
            for key, text in offered_languages().items()
            if revision.allows(key)
        ],
        "max_file_bytes": MAX_FILE_BYTES,
        "may_trace": Aid.STEPS in aids and revision.kind.reads_input,
        "may_edit": may_edit(request, problem),
        "too_large": TOO_LARGE,
    }
    return render(request, "problems/problem.html", context | editor)


def standing_on(user: User | None, problem: Problem, is_solved: bool) -> dict[str, Any]:
    """The context that says whether the user has solved the problem, and where it counts.

    Inside a contest or an assignment, it shows as solved only if it was solved for that.
    """
    if user is None:
        return {}
    # Progress leaves out a solve made during a freeze, but that is no secret from the learner.
    own = own_and_teams(user).filter(problem=problem, current__is_solved=True)
    if sitting_of(user):
        own = user.submissions.filter(problem=problem, current__is_solved=True)
    has_solved = is_solved or own.exists()
    owed = unsolved_for(user, problem) if has_solved else []
    withdrawals = withdrawals_of(user, problem)
    return {
        "is_solved": is_solved,
        "shows_solved": has_solved and not owed,
        "owed": owed,
        "withdrawn_from": [
            each.participant.contest
            for each in withdrawals
            if each.participant.phase is Phase.RUNNING or problem.is_hidden
        ],
    }


def check_not_withdrawn(user: User, problem: Problem, slug: str) -> None:
    """Refuses a submission if the problem was taken out of the contest that `slug` names.

    That is the contest in which the page was opened, if any.
    """
    for each in withdrawals_of(user, problem) if slug else ():
        if (contest := each.participant.contest).slug == slug:
            raise SubmissionRefused(
                f"This problem has been taken out of {contest}, so this would not count. "
                "Reload the page to submit it as practice."
            )


def may_edit(request: HttpRequest, problem: Problem) -> bool:
    user = viewer(request)
    return user is not None and editable_by(user).filter(pk=problem.pk).exists()


def take_solution(request: HttpRequest, problem: Problem) -> HttpResponse:
    typed, language = request.POST.get("source", ""), request.POST.get("language", PYTHON.key)
    own_input = request.POST.get("input", "") if "own" in request.POST else None
    # Without JavaScript, the buttons beside a test send this form, with the test as their value.
    own_input = request.POST.get("run_on", request.POST.get("trace_on", own_input))
    is_traced = "trace" in request.POST or "trace_on" in request.POST
    try:
        source = typed
        if upload := request.FILES.get("file"):
            source, language = read_upload(upload, language)
        user = signed_in_user(request)
        # With JavaScript, exam.js sends the drafts.
        if not is_htmx(request) and (sitting := sitting_of(user)):
            collection.keep(sitting, problem, language, source)
        if is_traced or "run" in request.POST or "run_on" in request.POST:
            run = start(user, problem, language, source, own_input, is_traced=is_traced)
            if not is_htmx(request):
                return redirect(run)
            if is_traced:
                return HttpResponseClientRedirect(run.get_absolute_url())
            return render(request, "submissions/run.html", {"run": run_report_of(run)})
        seat = seat_at(user, problem, slug := request.POST.get("contest", ""))
        if seat is None:
            check_not_withdrawn(user, problem, slug)
        submission = submit(user, problem, language, source, seat, merge_repeat=True)
    except (SubmissionRefused, SourceError) as refusal:
        status = 429 if isinstance(refusal, TooManySubmissions) else 422
        if is_htmx(request):
            response = HttpResponse(str(refusal), "text/plain; charset=utf-8", status=status)
        else:
            kept = {"source": typed, "language": language, "own_input": own_input}
            editor = kept | {"error": refusal, "is_chosen": True}
            response = render_problem(request, problem, editor, "statement")
            response.status_code = status
        if isinstance(refusal, TooManySubmissions):
            response["Retry-After"] = refusal.wait_s
        return response
    if not is_htmx(request):
        return redirect(submission)
    context = {
        "report": report_of(judging := submission.judging),
        "queued": judging.version == 0 and judging.pk,
    }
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
