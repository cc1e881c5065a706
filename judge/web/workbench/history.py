"""A problem's revisions: comparing them, and going back to one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from judge.changes.questions import Question, named
from judge.web.saving.confirmation import confirm
from judge.web.workbench.edits import IN_THE_DRAFT, acting, back_to, has_seen, show
from problems.models import Problem, Revision
from problems.storage import drafts
from problems.storage.differences import differences
from problems.storage.snapshots import snapshot_of
from problems.storage.stamps import whole_stamp


@require_safe
def revisions(request: HttpRequest, problem: Problem) -> HttpResponse:
    everything = sorted(
        problem.revisions.exclude(number=0).select_related("published_by"),
        key=lambda each: -(each.number or 1 << 31),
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
    """Makes the draft a copy of a revision. Restoring the current one discards the draft."""
    original = get_object_or_404(Revision.objects.exclude(number=0), problem=problem, number=number)
    with drafts.locked(problem) as working:
        if not has_seen(request, working):
            return back_to(request, problem, "revisions")
        is_discarding = original == Problem.objects.get(pk=problem.pk).current
        tab = "revisions" if is_discarding else "verify"
        said = "The draft is discarded." if is_discarding else f"The draft is a copy of {original}."
        with acting(request, problem, tab, said):
            if working.is_draft:
                confirm(request, before_losing(working, None if is_discarding else original))
            drafts.set_content(problem, snapshot_of(original))
            if is_discarding:
                # `set_content` keeps an imported draft that only repeats what is published.
                problem.revisions.filter(published_at=None).delete()
    return back_to(request, problem, tab)


def before_losing(draft: Revision, replacement: Revision | None) -> Question:
    changed = [each.part for each in differences(draft.problem.revision, draft)]
    lost = f"Its changes are lost, whoever made them: {named(changed or ['none'])}."
    if replacement:
        title = f"Replace the draft with a copy of {replacement}?"
        return Question(title, [lost, IN_THE_DRAFT], "Replace the draft")
    effects = [lost, f"Learners stay on {draft.problem.revision}."]
    return Question("Discard the draft?", effects, "Discard the draft")
