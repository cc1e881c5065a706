"""Making and printing slips, each with a link by which a student chooses a password."""

from collections.abc import Collection, Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import class_for, students_of
from judge.classes.models import Classroom, Rank
from judge.classes.rosters import slips
from judge.web.classes.selections import as_ranges, in_ranges, ticked
from judge.web.classes.views import record
from judge.web.common.requests import signed_in_user
from judge.web.saving.confirmation import asker

# Proxies refuse long addresses.
MAX_RANGE_CHARACTERS = 3000
NOBODY = (
    "You can make links only for accounts that your rosters made, and that have no role. "
    "An admin can make one for anyone."
)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def links(request: HttpRequest, class_id: int) -> HttpResponse:
    """Shows students' slips, or on a POST makes their links. A reload makes no new ones."""
    classroom = class_for(signed_in_user(request), class_id, Rank.TEACHER)
    students = students_of(classroom)
    if ranges := request.GET.get("students", "")[:MAX_RANGE_CHARACTERS]:
        students = in_ranges(students, ranges)
    if request.method != "POST":
        context = {"classroom": classroom, "slips": slips.slips_of(classroom, students)}
        return render(request, "classes/slips.html", context)
    if "replace" in request.POST:
        shown = [each.holder.pk for each in slips.slips_of(classroom, students)]
        issue(request, classroom, shown, replaces=True)
        return redirect(request.get_full_path())
    waiting = {each.pk for each in students if slips.is_unused(each.user)}
    wanted = ticked(request, "only") or ticked(request, "student") or waiting
    if not (ids := issue(request, classroom, wanted)):
        messages.error(
            request, NOBODY if wanted else "Everyone has signed in. Tick who needs a link."
        )
        return redirect("classes:students", class_id)
    if len(ids) < len(wanted) and wanted is not waiting:
        messages.error(request, f"Some are left out. {NOBODY}")
    return slips_page(classroom, ids)


@transaction.atomic
def issue(
    request: HttpRequest, classroom: Classroom, ids: Iterable[int], *, replaces: bool = False
) -> list[int]:
    issued = slips.issue(classroom, ids, asker(request), replaces=replaces)
    if issued.journal.steps:
        summary = f"Sign-in links in {classroom} are new. The earlier ones no longer work."
        link = reverse("classes:links", args=[classroom.pk])
        record(request, classroom, issued.journal, summary, link)
    return issued.ids


def slips_page(classroom: Classroom, ids: Collection[int]) -> HttpResponse:
    """Redirects to these students' slips, or the whole class's if the address would be too long."""
    ranges = as_ranges(ids)
    query = f"?students={ranges}" * (len(ranges) <= MAX_RANGE_CHARACTERS)
    return redirect(reverse("classes:links", args=[classroom.pk]) + query)
