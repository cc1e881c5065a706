"""A problem's revisions: comparing them, and going back to one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from judge.judging.inspecting import request_inspection
from judge.web.workbench.editing import back_to, has_seen, show
from problems import drafts
from problems.comparing import differences
from problems.models import Problem, Revision
from problems.stamps import whole_stamp


@require_safe
def revisions(request: HttpRequest, problem: Problem) -> HttpResponse:
    everything = sorted(
        problem.revisions.select_related("published_by"), key=lambda each: -(each.number or 1 << 31)
    )
    by_name = {str(each.number or "draft"): each for each in everything}
    new = by_name.get(request.GET.get("new", ""), everything[0])
    old = by_name.get(request.GET.get("old", ""), everything[min(1, len(everything) - 1)])
    return show(
        request,
        problem,
        "revisions",
        "revisions",
        revisions=by_name,
        old=old,
        new=new,
        differences=differences(old, new),
        whole_stamp=whole_stamp(everything[0]),
    )


@require_POST
def restore(request: HttpRequest, problem: Problem, number: int) -> HttpResponse:
    """Restoring the published revision is how a draft is discarded."""
    original = get_object_or_404(Revision, problem=problem, number=number)
    with drafts.locked(problem) as working:
        if not has_seen(request, working):
            return back_to(request, problem, "revisions")
        if working.is_draft:
            working.delete()
        if original == drafts.working_revision(problem):
            return back_to(request, problem, "revisions", "The draft is discarded.")
        request_inspection(drafts.copy_to_draft(original))
    return back_to(request, problem, "verify", f"The draft is now a copy of {original}.")
