"""Who made the same mistake, and one comment to all of them."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from grader.languages.catalog import LANGUAGES
from judge.access.aids import Aid, aids_for
from judge.access.classes import assignment_for, students_for
from judge.access.problems import contested_by
from judge.changes.questions import counted
from judge.classes.models import Assignment, Enrolment, Rank
from judge.judging.jobs import mistakes
from judge.marking import comments, gradebook
from judge.submissions.models import Submission
from judge.web.common.requests import as_number, signed_in_user
from judge.web.marking.forms import TextForm
from problems.statements.highlight import all_highlighted


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def mistake_list(request: HttpRequest, assignment_id: int) -> HttpResponse:
    user = signed_in_user(request)
    assignment = assignment_for(user, assignment_id, Rank.ASSISTANT)
    problems, students = gradebook.problems_of(assignment), students_for(user, assignment.classroom)
    chosen = next((x for x in problems if x.slug == request.GET.get("problem")), problems[0])
    if contested_by(user).filter(problem=chosen).exists():
        raise PermissionDenied("You are competing on this problem. Wait for the results.")
    has_solvers, is_projected = "solved" in request.GET, "projector" in request.GET
    choices = {"problem": chosen.slug} | ({"solved": "yes"} if has_solvers else {})
    sent_form = TextForm(request.POST) if request.method == "POST" else None
    if sent_form and sent_form.is_valid():
        with sent_form.saving():
            count = comment_on(request, assignment, students, sent_form.cleaned_data["text"])
            when = " They see it once the marks are released." * assignment.is_held
            messages.success(request, f"The comment is for {counted(count, 'student')}.{when}")
            return redirect(f"{request.path}?{urlencode(choices)}&waiting")
    is_waiting = "waiting" in request.GET or bool(sent_form)
    report = mistakes.request(
        user, assignment, chosen, has_solvers=has_solvers, is_waiting=is_waiting
    )
    sees_tests = not is_projected and Aid.TESTS in aids_for(user.pk, chosen.revision)
    found = mistakes.among(report, students)
    examples = Submission.objects.in_bulk([members[0][1] for _, members in found])
    sources = [(x.source, LANGUAGES[x.language].syntax) for x in examples.values()]
    code = dict(zip(examples, all_highlighted(sources), strict=True))
    groups: list[dict[str, Any]] = [
        {
            "mistake": mistake,
            "members": members,
            "ids": " ".join(str(pk) for _, pk in members),
            "code": code[members[0][1]],
            "shows_input": mistake.is_by_behaviour and (sees_tests or not mistake.is_secret),
        }
        for mistake, members in found
    ]
    context = {
        "assignment": assignment,
        "tab": "mistakes",
        "problems": problems,
        "chosen": chosen,
        "query": urlencode(choices),
        "has_solvers": has_solvers,
        "is_projected": is_projected,
        "report": report,
        "groups": groups,
        "sent_form": sent_form,
        "sent_to": request.POST.get("submissions_stamp", ""),
        "max_characters": comments.MAX_CHARACTERS,
    }
    return render(request, "marking/mistakes.html", context, status=422 if sent_form else 200)


def comment_on(
    request: HttpRequest, assignment: Assignment, students: list[Enrolment], text: str
) -> int:
    """Comments on the submissions that the page showed, even if the groups have changed since."""
    ids = set(map(as_number, request.POST.get("submissions_stamp", "").split()))
    by_user, count = {each.user_id: each for each in students}, 0
    for pk, user_id in gradebook.sent_for(assignment).values_list("pk", "user"):
        if pk in ids and user_id in by_user:
            comments.add(signed_in_user(request), assignment, by_user[user_id], pk, text)
            count += 1
    return count
