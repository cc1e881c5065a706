"""A class's list of students."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.contests.access.classes import class_for, students_of
from judge.contests.models import Classroom
from judge.rosters import slips
from judge.web.classes.selections import ticked
from judge.web.views.requests import signed_in_user


@require_safe
@login_required
@never_cache
def student_list(request: HttpRequest, class_id: int) -> HttpResponse:
    return list_page(request, class_for(signed_in_user(request), class_id, as_teacher=True))


def list_page(request: HttpRequest, classroom: Classroom, error: str = "") -> HttpResponse:
    students = students_of(classroom)
    eligible = set(slips.eligible_in(classroom).values_list("pk", flat=True))
    context = {
        "classroom": classroom,
        "is_teacher": True,
        "tab": "students",
        "students": students,
        "eligible": eligible,
        "unused": {
            each.pk for each in students if each.pk in eligible and slips.is_unused(each.user)
        },
        "invitations": classroom.invitations.order_by("name", "pk"),
        "error": error,
        "pasted": request.POST.get("text", ""),
    }
    return render(request, "classes/students.html", context, status=422 if error else 200)


@require_POST
@login_required
@never_cache
def remove(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    if chosen := ticked(request, "student"):
        classroom.enrolments.filter(pk__in=chosen).delete()
        messages.success(request, "They are out of the class. Their accounts and work are kept.")
    else:
        messages.error(request, "Tick the students to remove.")
    return redirect("classes:students", class_id)
