from typing import Annotated, Any

from django.core.validators import slug_re
from django.http import Http404, HttpRequest
from ninja import Query, Router

from judge.api import schemas
from problems.models import Problem
from problems.samples import samples_of

router = Router(tags=["problems"])


def published_problem(slug: str) -> Problem:
    problem = Problem.objects.published().filter(slug=slug).first() if slug_re.match(slug) else None
    if problem is None:
        raise Http404(f"There is no problem {slug[:100]!a}.")
    return problem


def summary_of(problem: Problem) -> dict[str, Any]:
    revision = problem.revision
    return {
        "slug": problem.slug,
        "title": revision.title,
        "rating": revision.rating,
        "tags": [tag.name for tag in revision.tags.all()],
        "time_limit_ms": revision.time_limit_ms,
        "memory_limit_mib": revision.memory_limit_mib,
    }


@router.get("/problems", response=schemas.ProblemPage, summary="List the published problems")
def list_problems(
    request: HttpRequest,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    offset: Annotated[int, Query(ge=0, le=1 << 31)] = 0,
) -> dict[str, Any]:
    problems = Problem.objects.published().order_by("slug")
    page = problems.prefetch_related("current__tags")[offset : offset + limit]
    return {"items": [summary_of(problem) for problem in page], "count": problems.count()}


@router.get(
    "/problems/{slug}",
    response={200: schemas.ProblemDetail, 404: schemas.Error},
    summary="Get a problem with its statement and samples",
)
def get_problem(request: HttpRequest, slug: str) -> dict[str, Any]:
    problem = published_problem(slug)
    revision = problem.revision
    return summary_of(problem) | {"statement": revision.statement, "samples": samples_of(revision)}
