from django.db.models import Exists, F, OuterRef
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from grader.verdicts import Verdict
from judge.judging import library
from judge.submissions.models import Submission
from judge.web.views.downloads import asset_response
from judge.web.views.requests import page_of
from problems.models import Problem


@require_safe
@never_cache
def problem_list(request: HttpRequest) -> HttpResponse:
    problems = Problem.objects.published().prefetch_related("current__tags")
    is_newcomer = True
    if request.user.is_authenticated:
        is_newcomer = not request.user.submissions.exists()
        own = Submission.objects.filter(user=request.user, problem=OuterRef("pk"))
        problems = problems.annotate(
            is_solved=Exists(own.filter(current__verdict=Verdict.AC)),
            is_tried=Exists(own.exclude(current__verdict=Verdict.JE)),
        )
    problems = problems.order_by(F("current__rating").asc(nulls_last=True), "slug")
    page = page_of(request, problems)
    context = {
        "page": page,
        "is_newcomer": is_newcomer and page.number == 1,
        "is_building": library.is_building(),
    }
    return render(request, "problems/list.html", context)


@require_safe
@cache_control(private=True, max_age=60)
def asset(request: HttpRequest, slug: str, folder: str, name: str) -> HttpResponseBase:
    revision = get_object_or_404(Problem.objects.published(), slug=slug).revision
    return asset_response(revision, f"{folder}/{name}")
