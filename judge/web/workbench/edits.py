"""How the workbench saves: into the draft, and never over a change the author has not seen."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from judge.changes.models import Change
from judge.judging.authoring.problem_changes import PROBLEM, ProblemJournal
from judge.web.common.requests import is_htmx, signed_in_user
from judge.web.saving.confirmation import offer_undo
from judge.web.saving.forms import VERSION
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.forms.base import DraftForm, Values
from problems.definition import STORED_FIELDS, ProblemError
from problems.exercises.settings import NO_LIBRARIES
from problems.models import Problem, Revision
from problems.storage import drafts
from problems.storage.stamps import whole_stamp

IN_THE_DRAFT = "This changes only the draft. Learners notice nothing until you publish."


Form = TypeVar("Form", bound=DraftForm)


@dataclass
class Action:
    """What an author is doing to a problem."""

    revision: Revision
    journal: ProblemJournal
    # The message shown afterwards: `summary` beside Undo, or `otherwise` if nothing changed.
    summary: str
    otherwise: str = "Nothing has changed."
    change: Change | None = None


@contextmanager
def acting(request: HttpRequest, problem: Problem, tab: str, summary: str = "") -> Iterator[Action]:
    """Locks the problem, and makes whatever the block does to it one change that can be undone."""
    journal = ProblemJournal()
    with transaction.atomic():
        with journal.revising(problem) as working:
            action = Action(working, journal, summary)
            yield action
        record(request, problem, tab, action)


@contextmanager
def changing(
    request: HttpRequest, problem: Problem, tab: str, summary: str = ""
) -> Iterator[Action]:
    """As `acting`, for a block that edits the draft, which is made if there is none.

    The action's `revision` is that draft.
    """
    with acting(request, problem, tab, summary) as action, drafts.changing(problem) as draft:
        action.revision = draft
        yield action


def record(request: HttpRequest, problem: Problem, tab: str, action: Action) -> None:
    """Stores what the action did, if anything, as a change to undo, and tells the author."""
    if action.journal.steps:
        link = reverse(f"workbench:{tab}", args=[problem.slug])
        summary = f"{action.revision.title}: {action.summary}"
        user = signed_in_user(request)
        action.change = PROBLEM.record(user, problem.pk, action.journal, summary, link)
    # After htmx, a message would wait for the next whole page, and make no sense there.
    if is_htmx(request):
        return
    if action.change:
        offer_undo(request, action.change)
    else:
        messages.info(request, action.otherwise)


def edit(
    request: HttpRequest,
    problem: Problem,
    form_class: type[Form],
    read: Callable[[Revision], Values],
    write: Callable[[Revision, Values], None],
    tab: str,
    what: str,
    prefix: str | None = None,
) -> Form | None:
    """Handles a form that edits part of the draft. Returns the form to show, or None once saved.

    `read` gives the stored values, or none if the part is not there. `write` stores them, and may
    raise ProblemError. `what` names the part in the message, such as "The statement is".
    """

    def form_on(revision: Revision, data: QueryDict | None = None) -> Form:
        values = read(revision)
        return form_class(revision, data, initial=values, is_new=not values, prefix=prefix)

    # A page may have several forms, and only the one that was sent is bound.
    if (f"{prefix}-{VERSION}" if prefix else VERSION) not in request.POST:
        return form_on(drafts.working_revision(problem))
    with drafts.locked(problem) as working:
        form = form_on(working, request.POST)
        if form.is_valid():
            summary = f"Saved in the draft. {what} {'added' if form.is_new else 'changed'}."
            try:
                with form.saving(), changing(request, problem, tab, summary) as action:
                    if form.is_new or form.edited:
                        write(action.revision, form.cleaned_data)
            except ProblemError as error:
                form.add_error(None, sentence(error))
    return form if form.errors or form.question else None


def edit_fields(
    request: HttpRequest, problem: Problem, form_class: type[Form], tab: str, what: str
) -> Form | None:
    """As `edit`, for a form of the revision's own fields. A list is typed with commas."""
    names = [name for name in form_class.base_fields if name in STORED_FIELDS]

    def read(revision: Revision) -> Values:
        values = {name: getattr(revision, name) for name in names}
        if values.get("libraries") == []:
            values["libraries"] = NO_LIBRARIES
        return {name: ", ".join(x) if isinstance(x, list) else x for name, x in values.items()}

    def write(draft: Revision, values: Values) -> None:
        for name in values.keys() & names:
            setattr(draft, name, values[name])
        draft.save()

    return edit(request, problem, form_class, read, write, tab, what)


def has_seen(request: HttpRequest, revision: Revision) -> bool:
    """Whether the draft is still as the page showed it. If not, adds an error message.

    Call it before an action on the whole draft, such as publishing.
    """
    if request.POST.get("stamp") == whole_stamp(revision):
        return True
    messages.error(
        request, "The draft changed after you opened this page. Look again, then repeat."
    )
    return False


def show(
    request: HttpRequest, problem: Problem, tab: str, template: str, **context: object
) -> HttpResponse:
    revision = drafts.working_revision(problem)
    has_errors = any(isinstance(each, forms.Form) and each.errors for each in context.values())
    context |= {"problem": problem, "revision": revision, "tab": tab}
    return render(request, f"workbench/{template}.html", context, status=422 if has_errors else 200)


def back_to(request: HttpRequest, problem: Problem, tab: str, message: str = "") -> HttpResponse:
    if message:
        messages.success(request, message)
    return redirect(f"workbench:{tab}", problem.slug)
