"""What a teacher sees of a class's work."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from anyascii import anyascii
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from judge.access.classes import assignment_for, class_for, students_of
from judge.classes.models import Assignment, Classroom, Enrolment
from judge.infra.downloads import as_cell, attachment
from judge.standings import gradebook
from judge.web.common.requests import signed_in_user
from judge.web.submissions.comparison import similarity_context

STUDENTS_A_PAGE = 100

Figures = list[tuple[Enrolment, list[float]]]


def csv_response(title: str, headers: Sequence[str], figures: Figures) -> HttpResponseBase:
    written = io.StringIO()
    writer = csv.writer(written)
    writer.writerow(map(as_cell, ["Name", "Username", "Student ID", "Email", *headers]))
    for student, numbers in figures:
        texts = (student.name, student.user.username, student.student_number, student.email)
        writer.writerow([*map(as_cell, texts), *(f"{each:g}" for each in numbers)])
    # Without the byte order mark, Excel garbles every accent.
    content = written.getvalue().encode("utf-8-sig")
    return attachment(io.BytesIO(content), f"{slugify(title) or 'gradebook'}.csv")


def opened_in(classroom: Classroom) -> list[Assignment]:
    return [each for each in classroom.assignments.all() if each.has_opened]


def page_of_students(request: HttpRequest, classroom: Classroom) -> dict[str, Any]:
    """The context for one page of those students whom ?q= finds."""
    students, words = students_of(classroom), request.GET.get("q", "")[:200]
    wanted = anyascii(words).casefold().split()

    def is_found(each: Enrolment) -> bool:
        text = f"{each.name} {each.user.username} {each.student_number} {each.email}"
        return all(word in anyascii(text).casefold() for word in wanted)

    found = list(filter(is_found, students)) if wanted else students
    page = Paginator(found, STUDENTS_A_PAGE).get_page(request.GET.get("page"))
    return {"page": page, "words": words, "is_searched": words or page.has_other_pages()}


def totals_of(classroom: Classroom, students: list[Enrolment]) -> Figures:
    columns = [gradebook.sheets_of(each, students) for each in opened_in(classroom)]
    return [(each, [sheets[at].percent for sheets in columns]) for at, each in enumerate(students)]


@require_safe
@login_required
@never_cache
def of_class(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    context = {"classroom": classroom, "is_teacher": True, "tab": "gradebook"}
    shown = page_of_students(request, classroom)
    totals = totals_of(classroom, list(shown["page"]))
    return render(
        request,
        "classes/totals.html",
        context | shown | {"totals": totals, "assignments": opened_in(classroom)},
    )


@require_safe
@login_required
@never_cache
def class_csv(request: HttpRequest, class_id: int) -> HttpResponseBase:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    titles = [each.title for each in opened_in(classroom)]
    return csv_response(classroom.title, titles, totals_of(classroom, students_of(classroom)))


@require_safe
@login_required
@never_cache
def of_assignment(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, as_teacher=True)
    problems = gradebook.problems_of(assignment)
    shown = page_of_students(request, assignment.classroom)
    context = shown | {
        "assignment": assignment,
        "is_teacher": True,
        "tab": "gradebook",
        "problems": problems,
        "sheets": gradebook.sheets_of(assignment, list(shown["page"])),
        "stumbles": [
            (problem, each)
            for problem in problems
            for each in gradebook.stumbles_on(assignment, problem)
        ],
    }
    return render(request, "classes/gradebook.html", context)


@require_safe
@login_required
@never_cache
def assignment_csv(request: HttpRequest, assignment_id: int) -> HttpResponseBase:
    assignment = assignment_for(signed_in_user(request), assignment_id, as_teacher=True)
    titles = [each.revision.title for each in gradebook.problems_of(assignment)]
    figures = [
        (sheet.student, [*(each.points for each in sheet.marks), sheet.percent])
        for sheet in gradebook.sheets_of(assignment, students_of(assignment.classroom))
    ]
    return csv_response(assignment.title, [*titles, "Mark"], figures)


@require_safe
@login_required
@never_cache
def similarity(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, as_teacher=True)
    names = {each.user_id: str(each) for each in students_of(assignment.classroom)}
    problems, sent = gradebook.problems_of(assignment), gradebook.sent_for(assignment)
    context = {"assignment": assignment, "is_teacher": True, "tab": "similarity"}
    return render(
        request,
        "classes/similarity.html",
        context | similarity_context(request, problems, sent, names),
    )
