"""Who sees a problem: showing and hiding it, archiving it, and deleting it."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from judge.accounts.models import User
from judge.changes.questions import Question, counted, named
from judge.changes.undo import KEPT
from judge.judging.authoring import audience
from judge.judging.authoring.problem_changes import ProblemJournal, is_in_use
from judge.web.common.requests import signed_in_user
from judge.web.saving.confirmation import confirm
from judge.web.workbench.edits import Action, acting, back_to, record, show
from problems import bundled
from problems.models import Problem, Revision
from problems.storage import drafts

# For each button: the column, its new value, and what is said afterwards.
SWITCHES = {
    "show": ("is_hidden", False, "It is no longer hidden."),
    "hide": ("is_hidden", True, "It is hidden."),
    "archive": ("is_archived", True, "It is archived."),
    "bring-back": ("is_archived", False, "It is back from the archive."),
}
STAYS_AWAY = "It came with Cairn, and will not come back at a restart or an upgrade."


@require_http_methods(["GET", "HEAD", "POST"])
def visibility(request: HttpRequest, problem: Problem) -> HttpResponse:
    user, wish = signed_in_user(request), request.POST.get("wish", "")
    if wish == "delete":
        return delete(request, problem)
    if wish == "show" and not user.may_list_problems:
        raise PermissionDenied("Only an author may make a problem public. Ask an admin.")
    if wish in SWITCHES:
        column, value, summary = SWITCHES[wish]
        with acting(request, problem, "visibility", summary) as action:
            own = Problem.objects.filter(pk=problem.pk)
            action.journal.update(own, **{column: value})
            if action.journal.steps:
                confirm(request, question_about(wish, own.get(), user))
        return back_to(request, problem, "visibility")
    return show(
        request,
        problem,
        "visibility",
        "visibility",
        audience=audience.who_sees(problem, user),
        is_in_use=is_in_use(problem),
        uses=named(audience.uses_of(problem, user) or ["a part in a contest"]),
        days=KEPT.days,
    )


def question_about(wish: str, changed: Problem, user: User) -> Question:
    if wish == "show":
        return audience.before_showing(changed, user)
    effects = audience.who_sees(changed, user)
    if wish == "bring-back":
        return Question(f"Bring {changed} back?", effects, "Bring it back")
    effects[0] = f"{audience.leaving_lists(changed)} Its authors and admins still see it."
    effects.append("Submissions, marks and standings stay as they are.")
    if wish == "hide":
        return Question(f"Hide {changed}?", effects, "Hide it")
    effects.append("Nobody can choose it for a new contest or assignment.")
    return Question(f"Archive {changed}?", effects, "Archive it")


def delete(request: HttpRequest, problem: Problem) -> HttpResponse:
    with drafts.locked(problem) as working:
        # The stronger lock keeps a submission from arriving meanwhile.
        problem = get_object_or_404(Problem.objects.select_for_update(), pk=problem.pk)
        if is_in_use(problem):
            messages.error(request, "It is in use by now, so it can only be archived.")
            return back_to(request, problem, "visibility")
        confirm(request, before_deleting(problem, working))
        action = Action(working, ProblemJournal(), "It is deleted.")
        action.journal.delete_problem(problem)
        record(request, problem, "statement", action)
    return redirect("workbench:index")


def before_deleting(problem: Problem, working: Revision) -> Question:
    counts = {
        "test": working.tests.count(),
        "solution": working.solvers.count(),
        "file": working.assets.count(),
        "published revision": problem.revisions.filter(number__gt=0).count(),
    }
    parts = ["its statement", *(counted(count, name) for name, count in counts.items() if count)]
    effects = [f"With it go {named(parts + ['its draft'] * working.is_draft)}."]
    if problem.current_id and not problem.is_hidden:
        effects.append(f"{audience.leaving_lists(problem)} Nobody has submitted to it.")
    if (count := problem.authors.count()) > 1:
        effects.append(f"All {count} of its authors lose it, and only you can bring it back.")
    effects.append(f"The address {problem.slug} becomes free.")
    effects += [STAYS_AWAY] * (problem.slug in bundled.bundled_slugs())
    return Question(f"Delete {working.title}?", effects, "Delete the problem")
