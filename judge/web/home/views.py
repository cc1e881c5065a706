"""The home page, and the page that says how solutions are graded."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from grader.languages.catalog import LANGUAGES
from grader.sandbox.profile import THREADS_OF_A_SOLUTION
from grader.tasks import MAX_SOURCE_BYTES
from judge.accounts.models import User
from judge.judging.jobs import library
from judge.judging.queue.capacity import offered_languages
from judge.standings import agenda, problem_lists, profiles, reviews, suggestions
from judge.web.common.requests import viewer
from problems.models import Track

UNFINISHED_SHOWN = 4


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    is_building = library.is_building()  # Before listing, or the last one could be missed.
    user = viewer(request)
    tracks = [each for each in problem_lists.tracks_of(user, Track.objects.all()) if each.steps]
    context: dict[str, object] = {"tracks": tracks, "is_building": is_building}
    if user:
        context |= {"due": agenda.due_for(user), "ahead": agenda.contests_ahead(user)}
    if user and (own := returning(user)):
        return render(request, "home/returning.html", context | own)
    first = (
        tracks[0].next_problem
        if tracks
        else problem_lists.search(user, problem_lists.Query()).first()
    )
    return render(request, "home/newcomer.html", context | {"first": first})


def returning(user: User) -> dict[str, object]:
    """The context of a returning learner's home page. Empty if they have opened no problem yet."""
    visits = user.progress.filter(problem__is_hidden=False, problem__is_archived=False)
    visits = visits.select_related("problem__current").order_by("-touched_at")
    if (latest := visits.first()) is None:
        return {}
    solved = problem_lists.solved_by(user).count()
    return {
        "latest": latest,
        "suggested": latest.solved_at and suggestions.next_after(user, latest.problem),
        "review_count": sum(each.is_due for each in reviews.reviews_of(user)),
        "unfinished": visits.filter(solved_at=None).exclude(pk=latest.pk)[:UNFINISHED_SHOWN],
        "solved": solved,
        "rank": solved and profiles.rank_of(solved, user),
    }


@require_safe
def grading(request: HttpRequest) -> HttpResponse:
    context = {
        "languages": [(LANGUAGES[key], text) for key, text in offered_languages().items()],
        "source_limit_kib": MAX_SOURCE_BYTES >> 10,
        "thread_limit": THREADS_OF_A_SOLUTION,
        "rate_limit": settings.CAIRN.submissions_per_minute,
    }
    return render(request, "home/grading.html", context)
