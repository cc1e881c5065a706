"""A class's students, and adding them from a roster."""

from collections.abc import Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.accounts.tokens import SIGN_IN_LINK_LIFE
from judge.contests import enrolling, rosters
from judge.contests.access.classes import class_for, students_of, unclaimed
from judge.contests.models import Classroom
from judge.web.views.requests import as_number, signed_in_user


@require_safe
@login_required
@never_cache
def student_list(request: HttpRequest, class_id: int) -> HttpResponse:
    return list_page(request, class_for(signed_in_user(request), class_id, as_teacher=True))


def list_page(request: HttpRequest, classroom: Classroom, error: str = "") -> HttpResponse:
    context = {
        "classroom": classroom,
        "is_teacher": True,
        "tab": "students",
        "students": students_of(classroom),
        "unclaimed": set(unclaimed(classroom).values_list("pk", flat=True)),
        "error": error,
        "pasted": request.POST.get("text", ""),
    }
    return render(request, "classes/students.html", context, status=422 if error else 200)


def numbers_in(texts: Iterable[str]) -> set[int]:
    return set(filter(None, map(as_number, texts)))


@require_POST
@login_required
@never_cache
def change(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    chosen = numbers_in(request.POST.getlist("student"))
    if "links" in request.POST:
        every = unclaimed(classroom).values_list("pk", flat=True)
        return slips_page(request, classroom, enrolling.slips_for(classroom, chosen or every))
    if chosen:
        classroom.enrolments.filter(pk__in=chosen).delete()
        messages.success(request, "They are out of the class. Their accounts and work are kept.")
    else:
        messages.error(request, "Tick the students to remove.")
    return redirect("classes:students", class_id)


@require_POST
@login_required
@never_cache
def roster(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    files = request.FILES.getlist("file")
    content = (
        files[0].read(rosters.MOST_BYTES + 1) if files else request.POST.get("text", "").encode()
    )
    try:
        text, warning = rosters.decode(content)
        listed = rosters.read(text)
    except ValidationError as error:
        return list_page(request, classroom, error.messages[0])
    if "confirm" in request.POST:
        rows = numbers_in(request.POST.getlist("row"))
        return slips_page(request, classroom, enrolling.enrol(classroom, listed, rows))
    plan = enrolling.planned(classroom, listed)
    context = {
        "classroom": classroom,
        "text": text,
        "warning": warning,
        "plan": plan,
        "fault_count": sum(bool(each.fault) for each in plan),
    }
    return render(request, "classes/roster.html", context)


def slips_page(
    request: HttpRequest, classroom: Classroom, slips: list[enrolling.Slip]
) -> HttpResponse:
    if not slips:
        messages.error(request, "Nobody who was chosen is waiting for a first sign-in.")
        return redirect("classes:students", classroom.pk)
    context = {"classroom": classroom, "slips": slips, "until": timezone.now() + SIGN_IN_LINK_LIFE}
    return render(request, "classes/slips.html", context)
