"""A class's page for its LMS: fetching the roster, and following the marks that are sent."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import class_for, students_of
from judge.changes.journal import Journal
from judge.changes.questions import Question, counted, named
from judge.classes.models import Classroom, Rank
from judge.judging.jobs import lms
from judge.lms import courses, scores
from judge.lms.models import Column, Course, Platform
from judge.web.classes.views import record
from judge.web.common.requests import as_number, signed_in_user
from judge.web.saving.confirmation import confirm


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def course_page(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, Rank.TEACHER)
    course = Course.objects.filter(classroom=classroom).first()
    if course and request.method == "POST":
        for button, action in (("roster", fetch_roster), ("send", send), ("end", disconnect)):
            if button in request.POST:
                action(request, course)
        return redirect(request.path)
    context = {"classroom": classroom, "tab": "lms", "course": course}
    more = state_of(classroom, course) if course else {}
    platforms = Platform.objects.filter(is_active=True)
    return render(request, "lms/course.html", context | more | {"platforms": platforms})


def state_of(classroom: Classroom, course: Course) -> dict[str, object]:
    columns = {each.assignment_id: each for each in course.columns.all()}
    known = set(course.platform.identities.values_list("user", flat=True))
    rows = [
        {"assignment": each}
        | (
            {
                "column": column,
                "sent": column.deliveries.exclude(points=None).count(),
                "owed": len(scores.owed(column)),
                "refused": column.deliveries.exclude(error="").select_related("enrolment"),
                "is_busy": lms.SEND.jobs_on(column).filter(priority=lms.SEND.priority).exists(),
            }
            if (column := columns.get(each.pk))
            else {}
        )
        for each in classroom.assignments.all()
    ]
    return {
        "rows": rows,
        "is_busy": any(each.get("is_busy") for each in rows),
        "unknown": [each for each in students_of(classroom) if each.user_id not in known],
    }


def fetch_roster(request: HttpRequest, course: Course) -> None:
    try:
        if not (course.members_url and course.platform.is_active):
            raise ValidationError("The LMS does not share its roster with Cairn.")
        outcome = courses.take_roster(course, courses.learners_of(course))
    except ValidationError as error:
        messages.error(request, f"Nobody is added. {error.messages[0]}")
        return
    words = [f"Added {counted(outcome.added, 'student')}."]
    if outcome.unlinked:
        words.append(
            f"In the class already, it seems: {named(outcome.unlinked)}. They link their accounts "
            "when they open Cairn from the LMS."
        )
    if outcome.gone:
        words.append(f"No longer in the course, and still in the class: {named(outcome.gone)}.")
    messages.success(request, " ".join(words))


@transaction.atomic
def send(request: HttpRequest, course: Course) -> None:
    chosen = get_object_or_404(course.classroom.assignments, pk=as_number(request.POST["send"]))
    column, _ = Column.objects.get_or_create(assignment=chosen, defaults={"course": course})
    Column.objects.filter(pk=column.pk).update(failures=0, retry_at=None)
    lms.request(chosen)


@transaction.atomic
def disconnect(request: HttpRequest, course: Course) -> None:
    effects = [
        "No more marks are sent, and its links stop working. The students stay in the class."
    ]
    confirm(request, Question(f"Disconnect {course}?", effects, "Disconnect it"))
    journal, summary = Journal(), f"{course.classroom} is disconnected from {course.platform}."
    journal.delete(Course.objects.filter(pk=course.pk))
    record(request, course.classroom, journal, summary, request.path)
