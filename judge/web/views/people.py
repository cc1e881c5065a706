"""Profiles and the leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from judge.accounts.models import User
from judge.standings import profiles
from judge.web.views.requests import page_of, viewer, zone_of

SOLVES_ON_A_PAGE = 25


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    person = get_object_or_404(User.objects.named(name.replace("\0", "")), is_active=True)
    zone = zone_of(request)
    figures = profiles.profile_of(person, zone)
    page = page_of(request, profiles.solves_of(person), SOLVES_ON_A_PAGE)
    context = {
        "person": person,
        "profile": figures,
        "zone": zone,
        "most_in_a_tag": max((count for _, count in figures.by_tag), default=1),
        "most_in_a_rating": max((count for _, count in figures.by_rating), default=1),
        "page": page,
        "solves": [(each, profiles.time_to_solve(each.opened_at, each.solved_at)) for each in page],
    }
    return render(request, "people/profile.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    page, ranks, user = page_of(request, profiles.leaders()), profiles.ranks(), viewer(request)
    own = profiles.leaders().filter(user=user).first() if user else None
    context = {
        "page": page,
        "rows": [(ranks.get(each.solved), each) for each in page],
        "own": own,
        "own_rank": own and ranks.get(own.solved),
    }
    return render(request, "people/leaderboard.html", context)
