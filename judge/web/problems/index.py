"""The list of problems, and the choice to hide their tags."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access.aids import untagged_for
from judge.judging.jobs import library
from judge.standings import problem_lists
from judge.web.common.requests import HIDES_TAGS, hides_tags, page_of, viewer
from judge.web.problems.forms import ORDERS, STATES, Filters
from problems.models import Problem, Tag


@require_safe
@never_cache
def problem_list(request: HttpRequest) -> HttpResponse:
    is_building = library.is_building()  # Before listing, or the last one could be missed.
    user, filters = viewer(request), Filters(request.GET)
    query = filters.query()
    page = page_of(request, problem_lists.search(user, query))
    states = problem_lists.states_of(user, Q(problem__in=[each.pk for each in page]))
    tags: dict[int | None, list[str]] = {each.current_id: [] for each in page}
    untagged = untagged_for(user)
    tagged = [each.current_id for each in page if each.pk not in untagged]
    for revision, name in Tag.objects.filter(revision__in=tagged).values_list("revision", "name"):
        tags[revision].append(name)
    is_hiding = hides_tags(request)
    context = {
        "page": page,
        "rows": [
            (
                each,
                state,
                [] if is_hiding and state != problem_lists.SOLVED else tags[each.current_id],
            )
            for each in page
            for state in [states.get(each.pk, problem_lists.NEW)]
        ],
        "filters": filters,
        "query": query,
        "is_filtered": query != problem_lists.Query(order=query.order),
        "tags": problem_lists.tag_counts(Problem.objects.published().exclude(pk__in=untagged)),
        "withholds_tags": Problem.objects.published().filter(pk__in=untagged).exists(),
        "states": STATES,
        "orders": ORDERS,
        "hides_tags": is_hiding,
        "is_building": is_building,
    }
    return render(request, "problems/list.html", context)


@require_POST
def set_tag_hiding(request: HttpRequest) -> HttpResponse:
    is_hiding = request.POST.get("hide") == "yes"
    if user := viewer(request):
        user.hides_tags = is_hiding
        user.save(update_fields=["hides_tags"])
    else:
        request.session[HIDES_TAGS] = is_hiding
    return redirect(reverse("problems", query=request.GET))
