"""A user's list of submissions, a submission's page, and downloads of a test's files."""

import io

from django.contrib.auth.decorators import login_required
from django.core.validators import slug_re
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from grader.languages.catalog import LANGUAGES
from judge.access.exams import sitting_of
from judge.contests.models import Timing
from judge.infra.downloads import attachment
from judge.marking import comments
from judge.submissions.access import (
    may_read,
    own_and_teams,
    own_runs,
    own_submissions,
    submission_for,
)
from judge.submissions.explanation_reports import explanations_of
from judge.submissions.models import Status
from judge.submissions.reports import report_of
from judge.submissions.run_reports import run_report_of
from judge.web.common.requests import page_of, signed_in_user
from judge.web.common.source_lines import listing
from problems.models import Problem
from problems.storage import store


@require_safe
@login_required
@never_cache
def submission_list(request: HttpRequest) -> HttpResponse:
    own = own_submissions(signed_in_user(request)).select_related("problem", "current__revision")
    slug, problem = request.GET.get("problem", ""), None
    if slug_re.match(slug) and (problem := Problem.objects.published().filter(slug=slug).first()):
        own = own.filter(problem=problem)
    page = page_of(request, own.defer("source").order_by("-pk"))
    has_pending = any(submission.judging.status != Status.DONE for submission in page)
    context = {"page": page, "problem": problem, "has_pending": has_pending}
    return render(request, "submissions/list.html", context)


@require_safe
@login_required
@never_cache
def submission(request: HttpRequest, submission_id: int) -> HttpResponse:
    user = signed_in_user(request)
    found = submission_for(user, submission_id)
    before = found.user.submissions.filter(problem=found.problem, pk__lt=found.pk)
    previous = before.defer("source").order_by("-pk").first()
    explanations = explanations_of(found.judging)
    report = report_of(found.judging, user.pk)
    shares = {
        line: f' data-share="{percent}%" style="--share: {percent}%"'
        for line, percent in explanations.percents.items()
        if percent
    }
    syntax, classes = LANGUAGES[found.language].syntax, {"blamed": report.blamed_line}
    context = {
        "explanations": explanations,
        "submission": found,
        "report": report,
        "listing": listing(found.source, syntax, classes, shares, has_anchors=True),
        "previous_id": previous.pk if previous and may_read(user, previous) else None,
        "lists_tests": True,
        "may_open": own_and_teams(user).filter(pk=found.pk).exists(),
        "ignored": found.attempts.exclude(ignored_for="").select_related("contest"),
        "before_jury": found.attempts.filter(
            Q() if user.is_admin else Q(contest__organiser=user), timing=Timing.LIVE
        ).select_related("contest"),
        "assignments": [] if sitting_of(user) else comments.assignments_of(found, user),
        "earlier": found.judgings.filter(pk__lt=found.judging.pk, status=Status.DONE)
        .exclude(rejudge__isnull=False, rejudge__applied_at=None)
        .select_related("revision"),
    }
    return render(request, "submissions/submission.html", context)


@require_safe
@login_required
@never_cache
def run_file(request: HttpRequest, run_id: int, test: str, part: str) -> HttpResponseBase:
    run = get_object_or_404(own_runs(signed_in_user(request)), pk=run_id)
    if (text := run.downloads.get(f"{test}/{part}")) is None or run_report_of(run).is_withheld:
        raise Http404
    return attachment(io.BytesIO(text.encode()), f"{test}-{part}.txt")


@require_safe
@login_required
@never_cache
def failed_test_file(request: HttpRequest, submission_id: int, part: str) -> HttpResponseBase:
    judging = submission_for(signed_in_user(request), submission_id).judging
    failed = report_of(judging, signed_in_user(request).pk).failed_test
    if not (failed and failed.evidence):
        raise Http404
    test, seen = judging.revision.tests.get(position=failed.number), failed.evidence
    # An interactor's input is left out of the evidence where it is a secret.
    digests = {
        "input": test.input_digest if seen.output or seen.input.text else "",
        **seen.downloads,
    }
    digests |= {f"file-{at}": test.files[name] for at, name in enumerate(seen.files, start=1)}
    names = {f"file-{at}": name.rpartition("/")[2] for at, name in enumerate(seen.files, start=1)}
    if not (digest := (digests | {"answer": seen.expected and test.answer_digest}).get(part)):
        raise Http404
    return attachment(store.opened(digest), names.get(part, f"test-{failed.number}-{part}.txt"))
