"""What the staff see of a class's work."""

import io
import tempfile
import zipfile
from typing import Any

from anyascii import anyascii
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from judge.access.classes import assignment_for, class_for, overseen_by, students_for, students_of
from judge.classes.models import Assignment, Classroom, Enrolment, Rank
from judge.infra.downloads import attachment
from judge.marking import archives, exports, gradebook
from judge.web.common.requests import signed_in_user
from judge.web.submissions.comparison import similarity_context

STUDENTS_A_PAGE = 100

Figures = list[tuple[Enrolment, list[float]]]


def csv_response(request: HttpRequest, title: str, table: exports.Table) -> HttpResponseBase:
    """The table as a file for the LMS that ?for= names, or else for a spreadsheet."""
    if (layout := exports.LAYOUTS.get(lms := request.GET.get("for", "plain"))) is None:
        raise Http404
    name = f"{slugify(title) or 'gradebook'}{f'-{lms}' * (lms != 'plain')}.csv"
    return attachment(io.BytesIO(exports.as_csv(layout(table))), name)


def table_for_lms(assignments: list[Assignment], students: list[Enrolment]) -> exports.Table:
    """A column of points for each assignment."""
    columns = [gradebook.sheets_of(each, students) for each in assignments]
    return exports.Table(
        [each.title for each in assignments],
        [sum(each.exercises.values_list("points", flat=True)) for each in assignments],
        [(each, [sheets[at].points for sheets in columns]) for at, each in enumerate(students)],
    )


def opened_in(classroom: Classroom) -> list[Assignment]:
    return [each for each in classroom.assignments.all() if each.has_opened]


def page_of_students(request: HttpRequest, classroom: Classroom) -> dict[str, Any]:
    """The context for one page of those students whom ?q= finds."""
    students = students_for(signed_in_user(request), classroom)
    words = request.GET.get("q", "")[:200]
    wanted = anyascii(words).casefold().split()

    def is_found(each: Enrolment) -> bool:
        text = f"{each.name} {each.user.username} {each.student_number} {each.email} {each.section}"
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
    classroom = class_for(signed_in_user(request), class_id, Rank.ASSISTANT)
    context = {"classroom": classroom, "tab": "gradebook"}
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
    classroom = class_for(signed_in_user(request), class_id, Rank.ASSISTANT)
    opened, students = opened_in(classroom), students_for(signed_in_user(request), classroom)
    if "for" in request.GET:
        return csv_response(request, classroom.title, table_for_lms(opened, students))
    table = exports.Table([each.title for each in opened], [], totals_of(classroom, students))
    return csv_response(request, classroom.title, table)


@require_safe
@login_required
@never_cache
def class_zip(request: HttpRequest, class_id: int) -> HttpResponseBase:
    classroom = class_for(signed_in_user(request), class_id, Rank.ASSISTANT)
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archives.write_class(archive, classroom, students_for(signed_in_user(request), classroom))
    file.seek(0)
    return attachment(file, f"{slugify(classroom.title) or 'class'}-submissions.zip")


@require_safe
@login_required
@never_cache
def of_assignment(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, Rank.ASSISTANT)
    problems, sent = gradebook.problems_of(assignment), gradebook.sent_for(assignment)
    if not assignment.classroom.rank.teaches:
        own = overseen_by(signed_in_user(request)).filter(classroom=assignment.classroom)
        sent = sent.filter(user__in=own.values("user"))
    shown = page_of_students(request, assignment.classroom)
    context = shown | {
        "assignment": assignment,
        "tab": "gradebook",
        "problems": problems,
        "sheets": gradebook.sheets_of(assignment, list(shown["page"])),
        "stumbles": [
            (problem, each) for problem in problems for each in gradebook.stumbles_on(sent, problem)
        ],
    }
    return render(request, "classes/gradebook.html", context)


@require_safe
@login_required
@never_cache
def assignment_csv(request: HttpRequest, assignment_id: int) -> HttpResponseBase:
    assignment = assignment_for(signed_in_user(request), assignment_id, Rank.ASSISTANT)
    students = students_for(signed_in_user(request), assignment.classroom)
    if "for" in request.GET:
        return csv_response(request, assignment.title, table_for_lms([assignment], students))
    titles = [each.revision.title for each in gradebook.problems_of(assignment)]
    figures = [
        (sheet.student, [*(each.points for each in sheet.marks), sheet.percent])
        for sheet in gradebook.sheets_of(assignment, students)
    ]
    return csv_response(request, assignment.title, exports.Table([*titles, "Mark"], [], figures))


@require_safe
@login_required
@never_cache
def similarity(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, Rank.TEACHER)
    names = {each.user_id: str(each) for each in students_of(assignment.classroom)}
    problems, sent = gradebook.problems_of(assignment), gradebook.sent_for(assignment)
    context = {"assignment": assignment, "tab": "similarity"}
    return render(
        request,
        "classes/similarity.html",
        context | similarity_context(request, problems, sent, names),
    )
