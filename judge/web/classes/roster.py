"""A roster's preview, in which the teacher corrects how it is read, and confirming it."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from grader.text import unix_lines
from judge.access.classes import class_for
from judge.changes.questions import counted, named
from judge.classes.models import Classroom, Rank
from judge.classes.rosters import enrolments, slips
from judge.classes.rosters.enrolments import Choice
from judge.classes.rosters.parser import layout as layouts
from judge.classes.rosters.parser import table as tables
from judge.classes.rosters.parser.columns import Field, columns_of
from judge.classes.rosters.parser.layout import Layout
from judge.classes.rosters.parser.rows import entries_in
from judge.classes.rosters.parser.table import Table
from judge.classes.rosters.plan import Step, plan_for
from judge.web.classes.links import slips_page
from judge.web.classes.selections import ticked
from judge.web.classes.students import list_page
from judge.web.common.requests import as_number, signed_in_user
from problems.storage.stamps import stamp

SAMPLE_CELLS, OPEN_COLUMNS = 3, 8
CHANGED = (
    "Nothing is made yet: the columns or the class have changed since the last preview. "
    "Check this one."
)


class Outdated(Exception):
    """What the roster would do is no longer what the teacher's preview showed."""


@dataclass(frozen=True)
class Draft:
    """A roster that has been read but not yet confirmed."""

    classroom: Classroom
    text: str
    warning: str
    table: Table
    layout: Layout


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def roster(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, Rank.TEACHER)
    if request.method != "POST":
        return redirect("classes:students", class_id)
    try:
        text, warning = unix_lines(request.POST.get("text", "")), request.POST.get("warning", "")
        if files := request.FILES.getlist("file"):
            text, warning = tables.decode(files[0].read(tables.MAX_BYTES + 1))
        table = tables.table_in(text)
    except ValidationError as error:
        return list_page(request, classroom, error.messages[0])
    draft = Draft(classroom, text, warning, table, chosen_layout(request, table))
    try:
        return confirm(request, draft) if "confirm" in request.POST else preview(request, draft)
    except Outdated:
        return preview(request, draft, CHANGED)
    except ValidationError as error:
        return preview(request, draft, error.messages[0])


def chosen_layout(request: HttpRequest, table: Table) -> Layout:
    """The header row and each column's field, as the teacher chose them or else as guessed.

    Choosing another header row guesses the columns afresh, unless they were changed too.
    """
    header_row = as_number(request.POST.get("header_row", ""))
    if header_row is None:
        return layouts.guess(table)
    sent = (request.POST.get(f"column_{at + 1}", "") for at in range(table.width))
    fields = tuple(each if each in Field.values else "" for each in sent)
    shown_row = as_number(request.POST.get("header_stamp", ""))
    if header_row != shown_row and fields == layouts.guess(table, shown_row).fields:
        return layouts.guess(table, header_row)
    return Layout(header_row, fields)


def stamp_of(plan: list[Step]) -> str:
    return stamp([repr((each.entry, each.reason, each.account)) for each in plan])


def confirm(request: HttpRequest, draft: Draft) -> HttpResponse:
    """Adds the ticked rows to the class, and leads to the slips of those who need one."""
    classroom, choice = draft.classroom, Choice(ticked(request, "row"), ticked(request, "same"))
    present: set[int] = set()

    def choose(plan: list[Step]) -> Choice:
        chosen = [each for each in plan if each.entry.row in choice.added]
        if request.POST.get("stamp") == stamp_of(plan):
            return choice
        # All are in the class already, as when Back has led to a preview that was confirmed.
        if chosen and all(each.member_id for each in chosen):
            present.update(each.member_id for each in chosen)
            return Choice((), ())
        raise Outdated

    if not choice.added:
        raise ValidationError("Tick the rows to add.")
    outcome = enrolments.import_roster(classroom, entries_in(draft.table, draft.layout), choose)
    if present:
        messages.success(request, "They have been added already.")
    else:
        messages.success(request, summary_of(outcome))
    present.update(each.user_id for each in outcome.added)
    # Leave out students with a link from elsewhere, such as an admin: it is not replaced unasked.
    live = slips.live_links(slips.eligible_in(classroom))
    present -= {user_id for user_id, link in live.items() if not slips.token_in(link)}
    waiting = [
        each.pk
        for each in slips.eligible_in(classroom).select_related("user")
        if each.user_id in present and slips.is_unused(each.user)
    ]
    if not waiting:
        return redirect("classes:students", classroom.pk)
    return slips_page(classroom, slips.issue(classroom, waiting).ids)


def summary_of(outcome: enrolments.Outcome) -> str:
    invited = f" Invited {len(outcome.invited):,} with an account of their own."
    return f"Added {counted(len(outcome.added), 'student')}." + invited * bool(outcome.invited)


def preview(request: HttpRequest, draft: Draft, error: str = "") -> HttpResponse:
    plan: list[Step] = []
    try:
        plan = plan_for(draft.classroom, entries_in(draft.table, draft.layout))
    except ValidationError as fault:
        error = fault.messages[0]
    choice = kept_choice(request, plan)
    columns = [
        (at + 1, each.header, [cell for cell in each.cells if cell][:SAMPLE_CELLS], field)
        for at, (each, field) in enumerate(
            zip(
                columns_of(draft.table, draft.layout.header_row),
                draft.layout.fields,
                strict=True,
            )
        )
    ]
    last_used = max((number for number, *_, field in columns if field), default=0)
    context = {
        "classroom": draft.classroom,
        "draft": draft,
        "error": error,
        "fields": Field.choices,
        "columns": columns[: max(last_used, OPEN_COLUMNS)],
        "more_columns": columns[max(last_used, OPEN_COLUMNS) :],
        "top_rows": draft.table.rows[: tables.MAX_ROWS_ABOVE_HEADER],
        "plan": plan,
        "choice": choice,
        "planned": enrolments.as_planned(plan),
        "stamp": stamp_of(plan),
        "summary": summary_of_plan(plan),
        "can_add": not all(each.is_barred for each in plan),
    }
    return render(request, "classes/roster.html", context, status=422 if error else 200)


def summary_of_plan(plan: list[Step]) -> str:
    """Sums up a preview. It numbers the rows left out, which are hard to find in a long roster."""
    known = sum(bool(each.member_id) for each in plan)
    left_out = [each.entry.row for each in plan if each.reason and not each.member_id]
    parts = [f"{counted(len(plan) - known - len(left_out), 'student')} to add"]
    if known:
        parts.append(f"{known:,} known to this class")
    if left_out:
        parts.append(f"left out: row{'s' * (len(left_out) > 1)} {named(left_out)}")
    return "; ".join(parts) + "."


def kept_choice(request: HttpRequest, plan: list[Step]) -> Choice:
    """The boxes to tick in a preview: the plan's own, with the teacher's changes kept on top.

    So what the teacher ticked or unticked outlasts a change of the columns.
    """
    planned = enrolments.as_planned(plan)

    def kept(name: str, now: set[int]) -> set[int]:
        shown = set(filter(None, map(as_number, request.POST.get(f"{name}_stamp", "").split())))
        return (now - (shown - ticked(request, name))) | (ticked(request, name) - shown)

    return Choice(kept("row", set(planned.added)), kept("same", set(planned.matched)))
