"""How a draft's output is checked, and how it is scored."""

import functools
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from grader.checking.comparisons import TokenChecker
from grader.tasks import Rule
from judge.web.saving.confirmation import asker
from judge.web.workbench.edits import Values, back_to, edit, show
from judge.web.workbench.groups import GroupsForm, read_groups, write_groups
from judge.web.workbench.programs import ProgramForm, read_tool, write_tool
from problems.definition import CheckerKind, Role
from problems.models import Problem, Revision
from problems.storage.differences import describe_group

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
    CheckerKind.INTERACTIVE.value: "Interactive: a program talks with the solution",
}
TOKEN_FLAGS = {
    "tokens": ["case_sensitive"],
    "any_case": [],
    "exact": ["case_sensitive", "space_change_sensitive"],
    "float": ["case_sensitive", "float_tolerance"],
}
WITH_PROGRAM = (CheckerKind.CUSTOM, CheckerKind.INTERACTIVE)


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

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("kind") == "float" and values.get("tolerance", 0) is None:
            self.add_error("tolerance", "Give a tolerance, such as 0.000001.")
        if values.get("kind") in WITH_PROGRAM and values.get("source") == "":
            self.add_error("source", "This way of checking needs a program.")
        return values


def read_checker(revision: Revision) -> Values:
    kind, tolerance = revision.checker_kind, None
    if kind == CheckerKind.TOKENS:
        tokens = TokenChecker.from_flags(revision.checker_flags)
        tolerance = (
            tokens.relative_tolerance
            if tokens.absolute_tolerance is None
            else tokens.absolute_tolerance
        )
        kind = (
            "exact"
            if tokens.space_change_sensitive
            else "tokens"
            if tokens.case_sensitive
            else "any_case"
        )
        kind = kind if tolerance is None else "float"
    return read_tool(revision, Role.CHECKER) | {
        "kind": kind,
        "tolerance": 1e-6 if tolerance is None else tolerance,
    }


def write_checker(request: HttpRequest, draft: Revision, values: Values) -> None:
    kind, before = values["kind"], read_checker(draft)
    write_tool(request, draft, Role.CHECKER, values)
    if kind == before["kind"] and (kind != "float" or values["tolerance"] == before["tolerance"]):
        return  # Flags that came with a package may be finer than this form can say.
    draft.checker_kind = CheckerKind.TOKENS if kind in TOKEN_FLAGS else kind
    flags = TOKEN_FLAGS.get("tokens" if kind == CheckerKind.BY_LINE else kind, [])
    draft.checker_flags = flags + [repr(values["tolerance"])] * (kind == "float")
    draft.save()
    draft.tests.update(checker_flags=draft.checker_flags)


def checker(request: HttpRequest, problem: Problem) -> HttpResponse:
    write = functools.partial(write_checker, request)
    form = edit(request, problem, CheckerForm, read_checker, write, "checker", "The checker is")
    write = functools.partial(write_groups, ask=asker(request))
    groups = edit(
        request, problem, GroupsForm, read_groups, write, "checker", "The groups are", "scoring"
    )
    if form is None or groups is None:
        return back_to(request, problem, "checker")
    tool = form.revision.tools.filter(role=Role.CHECKER).first()
    rules = [
        describe_group(each)
        for each in form.revision.scored_groups
        if each.rule is not Rule.ALL or each.requires
    ]
    return show(
        request, problem, "checker", "checker", form=form, groups=groups, tool=tool, rules=rules
    )
