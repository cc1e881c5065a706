"""The list of problems, and their files."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access.aids import Aid, aids_for, untagged_for, why_withheld
from judge.access.problems import problem_for
from judge.judging.jobs import library
from judge.standings import problem_lists
from judge.web.common.requests import HIDES_TAGS, hides_tags, page_of, viewer
from judge.web.problems.assets import asset_response
from problems.models import Problem, Tag

STATES = {
    "": "Any status",
    problem_lists.NEW: "New",
    problem_lists.TRIED: "Tried",
    problem_lists.SOLVED: "Solved",
}
ORDERS = {
    "rating": "Easiest first",
    "-rating": "Hardest first",
    "title": "A to Z",
    "-title": "Z to A",
    "newest": "Newest first",
}


class Filters(forms.Form):
    q = forms.CharField(label="The search", required=False, max_length=200)
    tag = forms.CharField(label="The tag", required=False, max_length=100)
    min = forms.IntegerField(
        label="The lowest rating", required=False, min_value=0, max_value=10_000
    )
    max = forms.IntegerField(
        label="The highest rating", required=False, min_value=0, max_value=10_000
    )
    status = forms.ChoiceField(label="The status", required=False, choices=STATES.items())
    sort = forms.ChoiceField(label="The order", required=False, choices=ORDERS.items())

    def query(self) -> problem_lists.Query:
        """Without whatever is not valid, which the page names."""
        self.is_valid()
        values = self.cleaned_data
        return problem_lists.Query(
            values.get("q", ""),
            values.get("tag", ""),
            values.get("min"),
            values.get("max"),
            values.get("status", ""),
            values.get("sort") or "rating",
        )


@require_safe
@never_cache
def problem_list(request: HttpRequest) -> HttpResponse:
    is_building = library.is_building()  # First, or the last one built could be missed.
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


@require_safe
@cache_control(private=True, max_age=60)
def asset(request: HttpRequest, slug: str, folder: str, name: str) -> HttpResponseBase:
    revision = problem_for(viewer(request), slug).revision
    if folder == "solution" and Aid.EDITORIAL not in aids_for(request.user.pk, revision):
        raise PermissionDenied(why_withheld(is_signed_in=request.user.is_authenticated))
    return asset_response(revision, f"{folder}/{name}")
