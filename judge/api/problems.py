"""The API's routes for reading problems and their files."""

from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponseBase
from ninja import Query, Router
from ninja.errors import HttpError

from grader.sandbox.libraries import modules_of
from judge.access.aids import Aid, aids_for, untagged_for, why_withheld
from judge.access.problems import problem_for
from judge.accounts.models import User
from judge.api import schemas
from judge.api.auth import caller_if_any
from judge.api.pagination import Page, Window
from judge.infra.downloads import attachment
from judge.judging.queue.capacity import offered_libraries
from problems.definition import DATA_FILES
from problems.exercises.data_files import OWN_SUFFIX
from problems.models import Problem
from problems.storage import store
from problems.storage.samples import samples_of

MAX_SAMPLE_BYTES = 4 << 20

router = Router(tags=["problems"])


def summary_of(problem: Problem, user: User | None, *, has_tags: bool) -> dict[str, Any]:
    revision = problem.revision
    return {
        "slug": problem.slug,
        "title": revision.title,
        "rating": revision.rating,
        "tags": [tag.name for tag in revision.tags.all()] if has_tags else [],
        "tags_withheld": None if has_tags else why_withheld(is_signed_in=user is not None),
        "time_limit_ms": revision.time_limit_ms,
        "memory_limit_mib": revision.memory_limit_mib,
    }


def files_of(problem: Problem) -> dict[str, str]:
    """The digest of each public file, by its name."""
    shown = Q(name__startswith="statement/") | Q(name__startswith="attachments/")
    assets = problem.revision.assets.filter(shown | Q(name__startswith=DATA_FILES))
    files = dict(assets.order_by("name").values_list("name", "digest"))
    for number, sample in enumerate(problem.revision.tests.filter(is_sample=True), start=1):
        files |= {f"samples/{number}{OWN_SUFFIX}/{x}": y for x, y in sorted(sample.files.items())}
    return files


@router.get(
    "/problems",
    response={200: Page[schemas.ProblemSummary], **schemas.ERRORS},
    summary="List the published problems",
)
def list_problems(request: HttpRequest, window: Query[Window]) -> dict[str, Any]:
    problems = Problem.objects.published().order_by("slug").prefetch_related("current__tags")
    user = caller_if_any(request)
    untagged = untagged_for(user)
    return window.page_of(
        problems, lambda each: summary_of(each, user, has_tags=each.pk not in untagged)
    )


@router.get(
    "/problems/{slug}",
    response={200: schemas.ProblemDetail, **schemas.ERRORS},
    summary="Get a problem with its statement and samples",
)
def get_problem(request: HttpRequest, slug: str) -> dict[str, Any]:
    """A hidden problem, which only a contest or an assignment shows, needs a token."""
    user = caller_if_any(request)
    problem = problem_for(user, slug)
    has_tags = Aid.HINTS in aids_for(user.pk if user else None, problem.revision)
    samples = samples_of(problem.revision, MAX_SAMPLE_BYTES)
    if damaged := [each.number for each in samples if each.is_damaged]:
        raise HttpError(503, f"A file of sample {damaged[0]} is damaged or missing on the site.")
    return summary_of(problem, user, has_tags=has_tags) | {
        "statement": problem.revision.statement,
        "kind": problem.revision.kind_key,
        "starter": problem.revision.starter,
        "given": problem.revision.given,
        "rules": problem.revision.rules,
        "samples": samples,
        "files": list(files_of(problem)),
        "prompts": problem.revision.prompts,
        "input_file": problem.revision.input_file,
        "output_file": problem.revision.output_file,
        "must_write": problem.revision.must_write,
        "libraries": modules_of(offered_libraries(problem.revision.libraries)),
    }


@router.get("/problems/{slug}/files/{path:name}", summary="Download one of a problem's files")
def get_file(request: HttpRequest, slug: str, name: str) -> HttpResponseBase:
    if digest := files_of(problem_for(caller_if_any(request), slug)).get(name):
        return attachment(store.opened(digest), name.rpartition("/")[2])
    raise Http404(f"This problem has no file {name[:100]!a}.")
