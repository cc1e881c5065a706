"""The jury's desk: the clock, the results to hand on, and the log."""

import io

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.access.contests import organised_by
from judge.contests.models import Rule, Timing
from judge.hosting import contest_clock
from judge.infra.downloads import attachment
from judge.standings import results
from judge.web.common.forms import form_page
from judge.web.common.requests import page_of, posted, signed_in_user
from judge.web.contests.forms import ExtensionForm
from judge.web.saving.confirmation import asker, offer_undo

SWITCHES = {"pause": contest_clock.pause, "resume": contest_clock.resume}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def desk(request: HttpRequest, slug: str) -> HttpResponse:
    seat = organised_by(user := signed_in_user(request), slug)
    contest = seat.contest
    if switch := SWITCHES.get(request.POST.get("clock", "")):
        try:
            if change := switch(user, contest):
                offer_undo(request, change)
        except ValidationError as error:
            messages.error(request, error.messages[0])
        return redirect(request.path)
    form = ExtensionForm(posted(request), is_new=True)
    if form.is_valid():
        with form.saving():
            minutes = form.cleaned_data["minutes"]
            offer_undo(request, contest_clock.extend(user, contest, minutes, asker(request)))
            return redirect(request.path)
    counting = contest.attempts.filter(timing=Timing.LIVE, ignored_for="")
    context = {
        "seat": seat,
        "tab": "desk",
        "page": page_of(request, contest.log.select_related("user").order_by("-pk")),
        "waiting": counting.filter(submission__current__verdict="").count(),
        "failed": counting.filter(submission__current__verdict="JE").count(),
    }
    return form_page(request, "contests/desk.html", form, **context)


@require_safe
@login_required
@never_cache
def results_csv(request: HttpRequest, slug: str) -> HttpResponseBase:
    contest = organised_by(user := signed_in_user(request), slug).contest
    return attachment(io.BytesIO(results.as_csv(user, contest).encode()), f"{slug}-results.csv")


@require_safe
@login_required
@never_cache
def results_tsv(request: HttpRequest, slug: str) -> HttpResponseBase:
    contest = organised_by(signed_in_user(request), slug).contest
    if contest.rule != Rule.ICPC:
        raise Http404("results.tsv is only for ICPC rules.")
    return attachment(io.BytesIO(results.as_icpc_tsv(contest).encode()), "results.tsv")
