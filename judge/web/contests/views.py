"""Finding a contest, joining it, and its problems."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access import admission
from judge.access.contests import CodeNeeded, contest_named, contests_for, seat_for
from judge.access.problems import may_see, publishable_after
from judge.accounts.tokens import as_issued
from judge.contests.models import Contest, Participant, Rule
from judge.hosting import contests, teams
from judge.infra import clock
from judge.standings import boards
from judge.standings.solved import states_in
from judge.web.common.requests import page_of, signed_in_user, viewer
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
    if team := teams.with_code(code):
        context = {"contest": team.contest, "team": team, "code": code}
        if team.members.filter(user=signed_in_user(request)).exists():
            return redirect(team.contest)
        return render(request, "contests/invitation.html", context)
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
    points = boards.points_for(seat) if contest.rule == Rule.IOI else {}
    context = {
        "seat": seat,
        "tab": "problems",
        "description": statements.render(contest.description, ""),
        "entries": [
            (
                entry,
                states.get(entry.problem_id),
                may_see(user, entry.problem),
                points.get(entry.problem_id),
            )
            for entry in seat.entries()
        ],
        "may_leave": seat.participant and teams.may_leave(seat.participant),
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
    code = request.POST.get("code", "")
    try:
        if (team := teams.with_code(code)) and team.contest == contest:
            teams.accept(user, team)
        elif teams.is_team_code(code):
            raise ValidationError("That team no longer exists. Ask for a new link.")
        else:
            enter(user, contest, code)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(contest)


@require_safe
@never_cache
def banner(request: HttpRequest, slug: str) -> HttpResponse:
    context = {"seat": seat_for(viewer(request), slug), "lists_problems": "problems" in request.GET}
    return render(request, "contests/banner.html", context)
