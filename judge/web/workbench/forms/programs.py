"""The forms for a problem's solvers and tools."""

import ast
from typing import Any

from django import forms

from grader.kinds import INTERACTIVE
from grader.languages.catalog import LANGUAGES, PYTHON
from judge.web.workbench.forms.base import DraftForm, Source
from problems.definition import ACCEPTED, CHECKTESTDATA, UNSURE, CheckerKind
from problems.models import Revision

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
LANGUAGE_CHOICES = [(key, each.name) for key, each in LANGUAGES.items()]
CHOICES = {
    "tokens": "Tokens: spacing does not count, and letter case does",
    "any_case": "Tokens, in any letter case",
    "exact": "Exact: every space and line break counts",
    "float": "Numbers within a tolerance",
    CheckerKind.BY_LINE.value: "The same tokens on the same lines",
    CheckerKind.LAYOUT.value: "Layout: every space counts but those at the end of a line",
    CheckerKind.LINES.value: "The same lines, in any order",
    CheckerKind.TOKEN_SET.value: "The same tokens, in any order",
    CheckerKind.CUSTOM.value: "A custom checker decides",
    INTERACTIVE.key: "Interactive: a program talks with the solution",
}
FOR_VALUES = {
    "tokens": "Values are equal as in Python, and floats to 9 digits",
    "float": "The same, with another tolerance for floats",
    CheckerKind.CUSTOM.value: "A custom checker decides, and gets the value as a literal",
}
WITH_PROGRAM = (CheckerKind.CUSTOM, INTERACTIVE.key)


class ProgramForm(DraftForm):
    language = forms.ChoiceField(choices=LANGUAGE_CHOICES, initial=PYTHON.key)
    source = Source(14, "python")


class ValidatorForm(ProgramForm):
    language = forms.ChoiceField(
        choices=[*LANGUAGE_CHOICES, (CHECKTESTDATA, "Checktestdata")], initial=PYTHON.key
    )


class SpecForm(ProgramForm):
    language = forms.ChoiceField(choices=[(PYTHON.key, PYTHON.name)], widget=forms.HiddenInput)

    def clean_source(self) -> str:
        source: str = self.cleaned_data["source"]
        try:
            ast.parse(source)
        except SyntaxError as error:
            raise forms.ValidationError(f"Line {error.lineno}: {error.msg}.") from None
        except (MemoryError, RecursionError):
            raise forms.ValidationError("The spec is nested too deeply.") from None
        return source


class SolutionForm(ProgramForm):
    name = forms.RegexField(
        # The name goes into a link, where a part that is only dots would lead elsewhere.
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
        if self.cleaned_data.get("source") == "":
            self.add_error("source", "The source is empty.")
        return self.cleaned_data


class CheckerForm(ProgramForm):
    kind = forms.ChoiceField(
        label="Output is checked by", choices=list(CHOICES.items()), widget=forms.RadioSelect
    )
    tolerance = forms.FloatField(
        required=False,
        min_value=0,
        max_value=1,
        help_text="Absolute or relative, whichever is larger. nan never passes.",
    )

    def __init__(self, revision: Revision, *arguments: Any, **options: Any) -> None:
        super().__init__(revision, *arguments, **options)
        if revision.is_function:
            choices = CHOICES if revision.judges_printed else CHOICES | FOR_VALUES
            kept = {*(CHOICES if revision.judges_printed else FOR_VALUES), self.initial["kind"]}
            kept.discard(INTERACTIVE.key)
            self.fields["kind"].choices = [x for x in choices.items() if x[0] in kept]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("kind") == "float" and values.get("tolerance", 0) is None:
            self.add_error("tolerance", "Give a tolerance, such as 0.000001.")
        if values.get("kind") in WITH_PROGRAM and values.get("source") == "":
            self.add_error("source", "This way of checking needs a program.")
        return values
