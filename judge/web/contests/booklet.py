"""A contest's problems as one page to print."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from judge.access.contests import seat_for
from judge.access.problems import may_see
from judge.web.common.requests import viewer
from judge.web.problems.statement import statement_context
from problems import statements


@require_safe
@never_cache
def booklet(request: HttpRequest, slug: str) -> HttpResponse:
    seat = seat_for(viewer(request), slug)
    if not seat.sees_problems:
        raise PermissionDenied("The problems are for participants, from the start.")
    parts = [
        statement_context(request, each.problem) | {"entry": each}
        for each in seat.entries()
        if may_see(seat.user, each.problem)
    ]
    description = statements.render(seat.contest.description, "")
    context = {"contest": seat.contest, "description": description, "parts": parts}
    return render(request, "contests/booklet.html", context)
