"""A participant's own team, and leaving a contest."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from judge.access.contests import seat_for
from judge.changes.questions import Question
from judge.hosting import teams
from judge.standings import boards
from judge.web.common.forms import form_page
from judge.web.common.requests import posted, signed_in_user
from judge.web.contests.forms import TeamForm
from judge.web.saving.confirmation import confirm, offer_undo


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def own_team(request: HttpRequest, slug: str) -> HttpResponse:
    seat = seat_for(user := signed_in_user(request), slug)
    if seat.participant is None:
        raise PermissionDenied("Join this contest first.")
    form, team = TeamForm(posted(request), is_new=True), seat.participant.team
    if form.is_valid():
        with form.saving():
            details = (form.cleaned_data[each] for each in ("name", "institution", "category"))
            teams.form(user, seat.contest, *details)
            return redirect("contests:team", slug)
    members = list(team.members.select_related("user").order_by("pk")) if team else []
    context = {
        "seat": seat,
        "tab": "team",
        "team": team,
        "members": members,
        "has_room": len(members) < seat.contest.team_size and seat.may_ask,
        "why_fixed": teams.why_fixed(seat.participant),
        "categories": boards.board_of(seat.contest).categories,
    }
    return form_page(request, "contests/team.html", form, **context)


@require_POST
@login_required
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    seat = seat_for(user := signed_in_user(request), slug)
    if own := seat.participant:
        effect = f"You will leave {own.team} too." if own.team else "You may join it again."
        try:
            with transaction.atomic():
                journal, summary = teams.leave(own), f"You have left {seat.contest}."
                confirm(request, Question(f"Leave {seat.contest}?", [effect], "Leave"))
                link = seat.contest.get_absolute_url()
                offer_undo(
                    request, teams.LEAVING.record(user, own.contest_id, journal, summary, link)
                )
        except ValidationError as error:
            messages.error(request, error.messages[0])
    return redirect("contests:list")
