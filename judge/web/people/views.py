"""Profiles and the leaderboard."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from judge.access.people import Names, people_for
from judge.accounts.models import fold
from judge.standings import profiles
from judge.web.common.requests import page_of, viewer, zone_of

SOLVES_ON_A_PAGE = 25


def names_for(request: HttpRequest) -> Names:
    """The request's `Names`, made once, so that a long list of people asks the database once."""
    names: Names = vars(request).setdefault("names", Names(viewer(request)))
    return names


@require_safe
@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    user, zone = viewer(request), zone_of(request)
    # A private account that the viewer may not see gets the same 404 as a name that nobody has.
    folded = fold(name.replace("\0", ""))
    person = get_object_or_404(people_for(user), folded_name=folded, is_active=True)
    figures = profiles.profile_of(person, user, zone)
    page = page_of(request, profiles.solves_of(person), SOLVES_ON_A_PAGE)
    context = {
        "person": person,
        "profile": figures,
        "zone": zone,
        "max_in_a_tag": max((count for _, count in figures.by_tag), default=1),
        "max_in_a_rating": max((count for _, count in figures.by_rating), default=1),
        "page": page,
        "solves": [(each, profiles.time_to_solve(each.opened_at, each.solved_at)) for each in page],
    }
    return render(request, "people/profile.html", context)


@require_safe
@never_cache
def leaderboard(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    page, ranks = page_of(request, profiles.leaders(user)), profiles.ranks(user)
    own = profiles.leaders(user).filter(user=user).first() if user else None
    context = {
        "page": page,
        "rows": [(ranks.get(each.solved), each) for each in page],
        "own": own,
        "own_rank": own and ranks.get(own.solved),
    }
    return render(request, "people/leaderboard.html", context)
