"""A class's list of students."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access.classes import class_for, students_of
from judge.changes.journal import Journal
from judge.changes.questions import Question, counted, named
from judge.classes.exams.models import Sitting
from judge.classes.models import Classroom, Enrolment, Extension, Rank
from judge.classes.rosters import slips
from judge.hosting.class_changes import changing_class
from judge.marking.models import Comment, MarkRecord
from judge.web.classes.selections import ticked
from judge.web.classes.views import record
from judge.web.common.requests import signed_in_user
from judge.web.saving.confirmation import confirm


@require_safe
@login_required
@never_cache
def student_list(request: HttpRequest, class_id: int) -> HttpResponse:
    return list_page(request, class_for(signed_in_user(request), class_id, Rank.TEACHER))


def list_page(request: HttpRequest, classroom: Classroom, error: str = "") -> HttpResponse:
    students = students_of(classroom)
    eligible = set(slips.eligible_in(classroom).values_list("pk", flat=True))
    context = {
        "classroom": classroom,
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
    classroom = class_for(signed_in_user(request), class_id, Rank.TEACHER)
    with changing_class(class_id):
        ids = ticked(request, "student")
        if chosen := [each for each in students_of(classroom) if each.pk in ids]:
            take_out(request, classroom, chosen)
        else:
            messages.error(request, "Tick the students to remove.")
    return redirect("classes:students", class_id)


def take_out(request: HttpRequest, classroom: Classroom, chosen: list[Enrolment]) -> None:
    own, journal = classroom.enrolments.filter(pk__in=[each.pk for each in chosen]), Journal()
    effects = [
        f"{named(chosen)} will be out of the class and its gradebook, and will be told.",
        "Their accounts and submissions are kept.",
    ]
    if count := Extension.objects.filter(enrolment__in=own).count():
        effects.append(f"{counted(count, 'extension')} will go too.")
    by_hand = MarkRecord.objects.exclude(rubric={}, override=None)
    kinds = {"exam result": Sitting.objects.exclude(started_at=None), "hand-given mark": by_hand}
    counts = {name: rows.filter(enrolment__in=own).count() for name, rows in kinds.items()}
    counts["comment"] = Comment.objects.filter(enrolment__in=own).count()
    if lost := [counted(count, name) for name, count in counts.items() if count]:
        effects.append(
            f"With them go {named(lost)}. Only Undo brings those back, and joining again does not."
        )
    confirm(request, Question(f"Remove {counted(len(chosen), 'student')}?", effects, "Remove"))
    journal.delete(own)
    summary = f"Removed from {classroom}: {named(chosen)}."
    record(request, classroom, journal, summary, reverse("classes:students", args=[classroom.pk]))
