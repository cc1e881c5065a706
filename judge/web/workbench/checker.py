"""The workbench's checker tab: how a solution's output is checked, and how it is scored."""

import functools

from django.http import HttpRequest, HttpResponse

from grader.checking.comparisons import TokenChecker
from grader.kinds import INTERACTIVE, PROGRAM
from grader.tasks import Rule
from judge.web.saving.confirmation import asker
from judge.web.workbench.edits import back_to, edit, show
from judge.web.workbench.forms.base import Values
from judge.web.workbench.forms.groups import GroupsForm
from judge.web.workbench.forms.programs import CheckerForm
from judge.web.workbench.groups import read_groups, write_groups
from judge.web.workbench.programs import read_tool, write_tool
from problems.definition import CheckerKind, Role
from problems.models import Problem, Revision
from problems.storage.differences import describe_group

TOKEN_FLAGS = {
    "tokens": ["case_sensitive"],
    "any_case": [],
    "exact": ["case_sensitive", "space_change_sensitive"],
    "float": ["case_sensitive", "float_tolerance"],
}


def read_checker(revision: Revision) -> Values:
    kind = INTERACTIVE.key if revision.kind is INTERACTIVE else revision.checker_kind
    tolerance = None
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
        return  # Unchanged, so keep a package's flags, which may say more than this form can.
    if kind == INTERACTIVE.key:
        draft.kind_key, draft.checker_kind = kind, CheckerKind.CUSTOM
    else:
        draft.kind_key = draft.kind_key if draft.is_function else PROGRAM.key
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
    tests = form.revision.tests
    usual = form.revision.checker_flags
    return show(
        request,
        problem,
        "checker",
        "checker",
        form=form,
        groups=groups,
        tool=tool,
        rules=rules,
        own_flags=sum(each != usual for each in tests.values_list("checker_flags", flat=True)),
        has_own_points=tests.exclude(points=None).exists(),
    )
