"""How a draft's output is checked, and how it is scored."""

import re
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from grader.checkers import TokenChecker
from grader.tasks import SAMPLES, Rule
from judge.web.workbench.editing import DraftForm, Text, Values, back_to, edit, show
from judge.web.workbench.programs import ProgramForm, read_tool, write_tool
from problems import drafts
from problems.comparing import describe_group
from problems.definition import CheckerKind, Role
from problems.models import Problem, Revision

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
GROUP_LINE = re.compile(r"(?P<name>\S.{0,99}?)\s*:\s*(?P<points>[0-9]{1,6}(\.[0-9]{1,6})?)")
MOST_GROUPS = 200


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


class GroupsForm(DraftForm):
    groups = Text(
        4,
        help_text="One to a line, like “small: 40”. With none, it is simply passed or failed.",
    )

    def clean_groups(self) -> list[dict[str, Any]]:
        groups: dict[str, float] = {}
        for number, line in enumerate(self.cleaned_data["groups"].splitlines(), start=1):
            if line.strip():
                if not (found := GROUP_LINE.fullmatch(line.strip())):
                    raise forms.ValidationError(
                        f"Line {number} must be a name, a colon and its points."
                    )
                if found["name"] in groups or len(groups) == MOST_GROUPS:
                    raise forms.ValidationError(
                        f"Line {number}: give up to {MOST_GROUPS} different names."
                    )
                groups[found["name"]] = float(found["points"])
        return [{"name": name, "points": points} for name, points in groups.items()]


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


def write_checker(draft: Revision, values: Values) -> None:
    kind, before = values["kind"], read_checker(draft)
    write_tool(draft, Role.CHECKER, values)
    if kind == before["kind"] and (kind != "float" or values["tolerance"] == before["tolerance"]):
        return  # Flags that came with a package may be finer than this form can say.
    draft.checker_kind = CheckerKind.TOKENS if kind in TOKEN_FLAGS else kind
    flags = TOKEN_FLAGS.get("tokens" if kind == CheckerKind.BY_LINE else kind, [])
    draft.checker_flags = flags + [repr(values["tolerance"])] * (kind == "float")
    draft.save()
    draft.tests.update(checker_flags=draft.checker_flags)


def read_groups(revision: Revision) -> Values:
    return {
        "groups": "\n".join(f"{group.name}: {group.points:g}" for group in revision.scored_groups)
    }


def write_groups(draft: Revision, values: Values) -> None:
    old = {group["name"]: group for group in draft.groups}
    new = {group["name"]: group["points"] for group in values["groups"]}
    names = {name: name for name in (SAMPLES, *new)}
    # A new name in an old one's place is the same group, and keeps its tests.
    for was, now in zip(list(old), new, strict=False):
        if was not in new and now not in old:
            draft.tests.filter(group=was).update(group=now)
            old[now], names[was] = old[was], now
    draft.groups = []
    for name, points in new.items():
        # The rules that came with a package stay, though this form cannot say them.
        group = old.get(name, {})
        if group.get("points") != points:
            draft.tests.filter(group=name).update(points=None)
        if "requires" in group:
            group["requires"] = [names[each] for each in group["requires"] if each in names]
        draft.groups.append(group | {"name": name, "points": points})
    draft.save()
    drafts.arrange(draft, list(draft.tests.all()))


def checker(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = edit(request, problem, CheckerForm, read_checker, write_checker)
    groups = edit(request, problem, GroupsForm, read_groups, write_groups, prefix="scoring")
    if form is None or groups is None:
        return back_to(request, problem, "checker", "Saved in the draft.")
    tool = form.revision.tools.filter(role=Role.CHECKER).first()
    rules = [
        describe_group(each)
        for each in form.revision.scored_groups
        if each.rule is not Rule.ALL or each.requires
    ]
    return show(
        request, problem, "checker", "checker", form=form, groups=groups, tool=tool, rules=rules
    )
