"""A draft's programs: its solutions, and those that describe, validate and generate inputs."""

import ast
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from grader.languages import LANGUAGES, PYTHON
from grader.protocols import Protocol
from grader.source import SourceError, clean_source
from judge.web.workbench.editing import DraftForm, Text, Values, back_to, edit, show
from problems.definition import ACCEPTED, CHECKTESTDATA, UNSURE, ProblemError, Role
from problems.models import Problem, Revision, Solver, Tool

REFERENCE = "reference"
LABELS = {
    REFERENCE: "The reference, which makes the answers",
    ACCEPTED: "Right",
    "wrong_answer": "Wrong",
    "time_limit_exceeded": "Too slow",
    "run_time_error": "Crashes",
    "rejected": "Fails in some way",
    "brute_force": "Too slow or crashes, but is never wrong",
    "partially_accepted": "Wins a part of the points",
    UNSURE: "May pass or fail",
}
MOST_SOLUTIONS = 100
LANGUAGE_CHOICES = [(key, each.name) for key, each in LANGUAGES.items()]


class ProgramForm(DraftForm):
    language = forms.ChoiceField(choices=LANGUAGE_CHOICES, initial=PYTHON.key)
    source = Text(14, "python")

    def clean_source(self) -> str:
        try:
            source: str = self.cleaned_data["source"]
            return clean_source(source) if source.strip() else ""
        except SourceError as error:
            raise forms.ValidationError(str(error)) from None


class ValidatorForm(ProgramForm):
    language = forms.ChoiceField(
        choices=[*LANGUAGE_CHOICES, (CHECKTESTDATA, "Checktestdata")], initial=PYTHON.key
    )


class SpecForm(ProgramForm):
    language = forms.ChoiceField(choices=[(PYTHON.key, PYTHON.name)], widget=forms.HiddenInput)

    def clean_source(self) -> str:
        source = super().clean_source()
        try:
            ast.parse(source)
        except SyntaxError as error:
            raise forms.ValidationError(f"Line {error.lineno}: {error.msg}.") from None
        except (MemoryError, RecursionError):
            raise forms.ValidationError("The spec is nested too deeply.") from None
        return source


class SolutionForm(ProgramForm):
    name = forms.RegexField(
        # A browser would resolve a part that is only dots, and the link would lead elsewhere.
        r"^\w[\w .+-]*(/\w[\w .+-]*)*\Z",
        max_length=100,
        strip=True,
        error_messages={
            "invalid": "Use letters, digits, spaces and . + -, with / only between words."
        },
    )
    label = forms.ChoiceField(label="It is", choices=list(LABELS.items()))
    field_order = ["name", "label", "language", "source"]

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("source") == "" and "delete" not in self.data:
            self.add_error("source", "The source is empty.")
        return self.cleaned_data


INPUT_FORMS = {Role.SPEC: SpecForm, Role.VALIDATOR: ValidatorForm, Role.GENERATOR: ProgramForm}


def label_of(solver: Solver) -> str:
    return REFERENCE if solver.is_reference else solver.label


def solutions(request: HttpRequest, problem: Problem, name: str = "") -> HttpResponse:
    def read(revision: Revision) -> Values:
        if solver := revision.solvers.filter(name=name.replace("\0", "")).first():
            return {
                "name": name,
                "label": label_of(solver),
                "language": solver.language,
                "source": solver.source,
            }
        if name and request.method != "POST":
            raise Http404
        return {}

    def write(draft: Revision, values: Values) -> None:
        old = draft.solvers.filter(name=name.replace("\0", ""))
        files = old.values_list("files", flat=True).first() or []
        old.delete()
        if "delete" not in request.POST:
            add_solution(draft, values, files)

    form = edit(request, problem, SolutionForm, read, write)
    if form is None:
        return back_to(request, problem, "solutions", "Saved in the draft.")
    solvers = sorted(
        form.revision.solvers.all(), key=lambda each: (not each.is_reference, each.label)
    )
    if not name:
        form.initial.update(
            {"label": ACCEPTED} if solvers else {"name": REFERENCE, "label": REFERENCE}
        )
    listed = [
        (each, LABELS.get(label_of(each), each.label), LANGUAGES[each.language]) for each in solvers
    ]
    return show(request, problem, "solutions", "solutions", form=form, solvers=listed, name=name)


def add_solution(draft: Revision, values: Values, files: list[list[str]]) -> None:
    if draft.solvers.filter(name=values["name"]).exists():
        raise ProblemError(f"there is a solution named {values['name']} already")
    if draft.solvers.count() >= MOST_SOLUTIONS:
        raise ProblemError(f"a problem may have {MOST_SOLUTIONS} solutions")
    is_reference = values["label"] == REFERENCE
    if is_reference:
        draft.solvers.update(is_reference=False)
    draft.solvers.create(
        name=values["name"],
        label=ACCEPTED if is_reference else values["label"],
        is_reference=is_reference,
        language=values["language"],
        source=values["source"],
        files=files,
    )


def read_tool(revision: Revision, role: Role) -> Values:
    tool = revision.tools.filter(role=role).first()
    return {
        "language": tool.language if tool else PYTHON.key,
        "source": tool.source if tool else "",
    }


def write_tool(draft: Revision, role: Role, values: Values) -> None:
    """Empty source removes it."""
    protocol = Protocol.PLAIN if role is Role.VALIDATOR else Protocol.ICPC
    # One from a package keeps its protocol and the files beside it.
    tool = draft.tools.filter(role=role).first()
    tool = tool or Tool(revision=draft, role=role, name=role.value, protocol=protocol)
    tool.language, tool.source = values["language"], values["source"]
    if tool.source:
        tool.save()
    elif tool.pk:
        tool.delete()


def inputs(request: HttpRequest, problem: Problem) -> HttpResponse:
    def form_for(role: Role) -> ProgramForm | None:
        return edit(
            request,
            problem,
            INPUT_FORMS[role],
            lambda revision: read_tool(revision, role),
            lambda draft, values: write_tool(draft, role, values),
            prefix=role.value,
        )

    shown = {role.value: form_for(role) for role in INPUT_FORMS}
    if None in shown.values():
        return back_to(
            request, problem, "inputs", "Saved in the draft. Generate tests under Tests."
        )
    return show(request, problem, "inputs", "inputs", **shown)
