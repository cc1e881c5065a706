"""What can stand beside the editor: the statement, the editorial, and two lists of solutions."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import HttpRequest

from grader.languages.catalog import LANGUAGES
from judge.access.aids import Aid
from judge.standings import peers, progress
from judge.submissions.access import own_and_teams
from judge.submissions.models import Submission
from judge.web.common.requests import hides_tags, number_in, page_of, viewer
from judge.web.problems.statement import statement_context
from problems import statements
from problems.definition import ACCEPTED
from problems.models import Problem, Solver
from problems.statements.highlight import all_highlighted

SOLVERS_IN_A_LANGUAGE = 6
SHARED_ON_A_PAGE = 10
LATEST_SUBMISSIONS = 30
Context = dict[str, Any]


def remembered(request: HttpRequest, key: str, asked: int) -> int:
    """The most that the reader has asked to see, such as how many hints, kept in their session."""
    if asked > request.session.get(key, 0):
        request.session[key] = asked
    return int(request.session.get(key, 0))


def note_help(request: HttpRequest, problem: Problem) -> None:
    if user := viewer(request):
        progress.note_help(user, problem)


def tab_choices(request: HttpRequest) -> dict[str, str]:
    """What the address keeps from tab to tab: the contest, and the statement's language."""
    return {name: value for name in ("contest", "in") if (value := request.GET.get(name))}


def code_of(programs: Iterable[Solver | Submission]) -> list[str]:
    return all_highlighted([(each.source, LANGUAGES[each.language].syntax) for each in programs])


def statement(request: HttpRequest, problem: Problem, is_solved: bool, aids: set[Aid]) -> Context:
    hints = problem.revision.hints if Aid.HINTS in aids else []
    if "review" in request.GET:
        # A review starts as the first try did.
        request.session.pop(f"hints:{problem.pk}", None)
    opened = remembered(request, f"hints:{problem.pk}", number_in(request, "hints") or 0)
    if hints[:opened] and not is_solved:
        note_help(request, problem)
    pictures_url = f"{problem.get_absolute_url()}pictures/"
    return statement_context(request, problem) | {
        "hints": statements.render_all([(hint, pictures_url) for hint in hints[:opened]]),
        # Focus the last hint only if it was just asked for, as focusing scrolls the page to it.
        "has_asked_for_hint": "hints" in request.GET,
        "hint_count": len(hints),
        "withholds_tags": Aid.HINTS not in aids,
        "hides_tags": hides_tags(request) and not is_solved,
    }


def editorial(request: HttpRequest, problem: Problem, is_solved: bool, aids: set[Aid]) -> Context:
    if Aid.EDITORIAL not in aids:
        return {"is_withheld": True}
    revision = problem.revision
    is_wanted = remembered(request, f"editorial:{problem.pk}", int("spoil" in request.GET))
    # Before a solve, the solvers are shown only with an editorial: without one, the author has not
    # offered them as help.
    if not (is_solved or (revision.editorial and is_wanted)):
        return {"is_behind_warning": bool(revision.editorial)}
    if not is_solved:
        note_help(request, problem)
    by_language: dict[str, list[Solver]] = {}
    for solver in revision.solvers.filter(label=ACCEPTED).order_by("-is_reference", "name"):
        language = LANGUAGES[solver.language]
        if len(own := by_language.setdefault(language.name, [])) < SOLVERS_IN_A_LANGUAGE:
            own.append(solver)
    shown = [solver for own in by_language.values() for solver in own]
    code = dict(zip(shown, code_of(shown), strict=True))
    names = (language.name for language in LANGUAGES.values())
    return {
        "editorial": statements.render(
            revision.editorial, f"{problem.get_absolute_url()}editorial/"
        ),
        "solvers": [
            (name, [(each.name.rpartition("/")[2], code[each]) for each in by_language[name]])
            for name in names
            if name in by_language
        ],
    }


def solutions(request: HttpRequest, problem: Problem, is_solved: bool, aids: set[Aid]) -> Context:
    if Aid.SOLUTIONS not in aids:
        return {"is_withheld": True}
    if not is_solved:
        return {}
    page = page_of(request, peers.shared_solutions(problem, viewer(request)), SHARED_ON_A_PAGE)
    private = peers.solving(problem).filter(user=viewer(request), is_shared=False)
    unshared = number_in(request, "unshared")
    return {
        "page": page,
        "shared": list(zip(page, code_of(page), strict=True)),
        "unshared": unshared and private.filter(pk=unshared).first(),
    }


def submissions(request: HttpRequest, problem: Problem, is_solved: bool, aids: set[Aid]) -> Context:
    own = own_and_teams(viewer(request)).filter(problem=problem).select_related("current")
    latest = own.select_related("user").defer("source").order_by("-pk")[:LATEST_SUBMISSIONS]
    return {"submissions": latest, "names_users": any(x.user != request.user for x in latest)}


PANES: dict[str, Callable[[HttpRequest, Problem, bool, set[Aid]], Context]] = {
    each.__name__: each for each in (statement, editorial, solutions, submissions)
}
