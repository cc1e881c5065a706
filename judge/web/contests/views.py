"""Finding a contest, joining it, and its problems and submissions."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Exists, F, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access import admission
from judge.access.contests import CodeNeeded, contest_named, contests_for, seat_for
from judge.access.problems import may_see, publishable_after
from judge.accounts.tokens import as_issued
from judge.contests.models import Contest, Participant
from judge.hosting import contests
from judge.infra import clock
from judge.standings.solved import states_in
from judge.submissions.models import sent_to
from judge.web.common.requests import number_in, page_of, signed_in_user, viewer
from problems import statements


@require_safe
@never_cache
def contest_list(request: HttpRequest) -> HttpResponse:
    user, now = viewer(request), clock.now()
    joined = Participant.objects.filter(contest=OuterRef("pk"), user=user)
    every = contests_for(user).annotate(is_joined=Exists(joined))
    context = {
        "coming": every.filter(ends_at__gt=now).order_by("starts_at", "pk"),
        "page": page_of(request, every.filter(ends_at__lte=now).order_by("-ends_at", "pk")),
    }
    return render(request, "contests/list.html", context)


@require_safe
@login_required
@never_cache
def find_by_code(request: HttpRequest) -> HttpResponse:
    code = as_issued(request.GET.get("code", ""))
    contest = Contest.objects.filter(join_code=code).first() if code else None
    if contest is None:
        messages.error(request, "No contest has that code.")
        return redirect("contests:list")
    if contests_for(signed_in_user(request)).filter(pk=contest.pk).exists():
        return redirect(contest)
    return render(request, "contests/invitation.html", {"contest": contest, "code": code})


@require_safe
@never_cache
def overview(request: HttpRequest, slug: str) -> HttpResponse:
    user = viewer(request)
    try:
        seat = seat_for(user, slug)
    except CodeNeeded:
        return render(request, "contests/code.html", status=403)
    contest, states = seat.contest, states_in(seat)
    context = {
        "seat": seat,
        "tab": "problems",
        "description": statements.render(contest.description, ""),
        "entries": [
            (entry, states.get(entry.problem_id), may_see(user, entry.problem))
            for entry in seat.entries()
        ],
        "may_go_virtual": user and admission.may_go_virtual(user, contest),
    }
    if user and seat.is_organiser:
        context["warnings"] = contests.warnings_about(contest)
        context["publishable"] = publishable_after(contest, user).count()
    return render(request, "contests/contest.html", context)


@require_POST
@login_required
def join(request: HttpRequest, slug: str) -> HttpResponse:
    contest, user = contest_named(slug), signed_in_user(request)
    enter = admission.start_virtual if "virtual" in request.POST else admission.join
    try:
        enter(user, contest, request.POST.get("code", ""))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(contest)


@require_safe
@never_cache
def banner(request: HttpRequest, slug: str) -> HttpResponse:
    context = {"seat": seat_for(viewer(request), slug), "lists_problems": "problems" in request.GET}
    return render(request, "contests/banner.html", context)


@require_safe
@login_required
@never_cache
def submission_list(request: HttpRequest, slug: str) -> HttpResponse:
    seat = seat_for(signed_in_user(request), slug)
    if not seat.sees_news:
        raise PermissionDenied("Join this contest first.")
    sent = sent_to(seat.contest).select_related("user", "problem", "current__revision")
    sent = sent.defer("source").annotate(timing=F("attempts__timing"))
    if not seat.is_organiser:
        sent = sent.filter(user=seat.user)
    elif user_id := number_in(request, "user"):
        sent = sent.filter(user=user_id)
    page = page_of(request, sent.order_by("-created_at"))
    context = {
        "seat": seat,
        "tab": "submissions",
        "page": page,
        "has_pending": any(not each.judging.verdict for each in page),
    }
    return render(request, "contests/submissions.html", context)
