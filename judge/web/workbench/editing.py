"""How the workbench saves: into the draft, and never over a change that it has not shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from grader.text import unix_lines
from judge.judging.inspecting import request_inspection
from judge.web.templatetags.cairn import sentence
from problems import drafts
from problems.definition import ProblemError
from problems.models import Problem, Revision
from problems.stamps import stamp, whole_stamp

Values = dict[str, Any]
MOST_TEXT_CHARACTERS = 256 << 10
CONFLICT = (
    "Someone changed this after you opened it, so nothing was saved. Their version is below. "
    "Take from it what you need, then save again."
)
CONFLICT_WITH_NOTHING_TO_SHOW = (
    "Someone saved or deleted this after you opened it. Save again if you still want your version."
)


class Text(forms.CharField):
    def __init__(self, rows: int, syntax: str = "", **options: Any) -> None:
        attributes = {"rows": rows, "spellcheck": "false"} | (
            {"data-syntax": syntax} if syntax else {}
        )
        options = {"required": False, "strip": False, "max_length": MOST_TEXT_CHARACTERS} | options
        super().__init__(widget=forms.Textarea(attributes), **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # With maxlength, a browser would cut pasted text short without a word.

    def to_python(self, value: Any) -> str:
        return unix_lines(super().to_python(value) or "")


class StampedForm(forms.Form):
    # Of the values that the page was opened with.
    stamp = forms.CharField(widget=forms.HiddenInput, required=False)
    use_required_attribute = False

    def __init__(self, revision: Revision, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.revision = revision
        self.theirs: list[tuple[str, object]] = []
        # After Back, a browser would put its old text beside the fresh page's stamp.
        for field in self.fields.values():
            field.widget.attrs["autocomplete"] = "off"


Form = TypeVar("Form", bound=StampedForm)


class Conflict(Exception):
    def __init__(self, values: Values) -> None:
        self.values = values


@contextmanager
def changing(problem: Problem) -> Iterator[Revision]:
    with drafts.editing(problem) as draft:
        yield draft
        request_inspection(draft)


def edit(
    request: HttpRequest,
    problem: Problem,
    form_class: type[Form],
    read: Callable[[Revision], Values],
    write: Callable[[Revision, Values], None],
    prefix: str | None = None,
) -> Form | None:
    """Returns the form to show, or None once it is saved. `write` may raise ProblemError."""
    working = drafts.working_revision(problem)
    values = read(working)
    stamp_name = f"{prefix}-stamp" if prefix else "stamp"
    if request.method != "POST" or stamp_name not in request.POST:
        return form_class(working, initial=values | {"stamp": stamp(values)}, prefix=prefix)
    form = form_class(working, data := request.POST.copy(), initial=values, prefix=prefix)
    if not form.is_valid():
        return form
    try:
        with changing(problem) as draft:
            if stamp(now := read(draft)) != form.cleaned_data["stamp"]:
                raise Conflict(now)
            write(draft, form.cleaned_data)
        return None
    except ProblemError as error:
        form.add_error(None, sentence(error))
    except Conflict as conflict:
        data[stamp_name] = stamp(conflict.values)
        form.theirs = [
            (str(form[name].label), value)
            for name, value in conflict.values.items()
            if name in form.fields and value != form.cleaned_data[name]
        ]
        form.add_error(None, CONFLICT if form.theirs else CONFLICT_WITH_NOTHING_TO_SHOW)
    return form


def has_seen(request: HttpRequest, revision: Revision) -> bool:
    """For an action on the whole draft. If it has changed since the page was made, says so."""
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
