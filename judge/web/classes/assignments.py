"""Setting an assignment, and reading it."""

import copy
from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.access.aids import Aid
from judge.access.classes import assignment_for, class_for
from judge.access.problems import may_see
from judge.accounts.tokens import readable_secret
from judge.changes.journal import Journal
from judge.changes.questions import Prompt
from judge.classes.models import USUAL_POINTS, Assignment, Enrolment, Rank
from judge.hosting import assignments
from judge.hosting.class_changes import ASSIGNMENT, changing_assignment
from judge.hosting.terms import CODE_LETTERS
from judge.infra import clock
from judge.marking import comments, gradebook, rubrics
from judge.web.classes.forms import AssignmentForm, ExamForm, StartForm
from judge.web.classes.viewpoint import student_viewing
from judge.web.common.forms import form_page, slugs_in
from judge.web.common.requests import signed_in_user, zone_of
from judge.web.saving.confirmation import asker, offer_undo
from problems import statements

PLAIN_FIELDS = (
    "title", "description", "opens_at", "due_at", "late_percent", "late_days", "counts_last",
    "max_tries", "credits_each_test", "holds_marks", "exam_minutes", "access_code",
)  # fmt: skip
USUAL_EXAM_MINUTES = 90


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def create(request: HttpRequest, class_id: int, is_exam: bool = False) -> HttpResponse:
    new = Assignment(classroom=class_for(signed_in_user(request), class_id, Rank.TEACHER))
    now = clock.now().astimezone(zone_of(request)).replace(second=0, microsecond=0)
    if is_exam:
        new.opens_at = (now + timedelta(days=7)).replace(hour=9, minute=0)
        new.due_at, new.exam_minutes = new.opens_at + timedelta(hours=2), USUAL_EXAM_MINUTES
        new.access_code, new.holds_marks = readable_secret(CODE_LETTERS), True
        new.withheld_aids = [each for each in Aid if each != Aid.STEPS]
    else:
        new.opens_at, new.due_at = now, (now + timedelta(days=7)).replace(hour=23, minute=59)
        new.withheld_aids = assignments.GIVING_AWAY
    return form_for(request, new)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def edit(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, Rank.TEACHER)
    return (delete if "delete" in request.POST else form_for)(request, assignment)


def values_of(assignment: Assignment) -> dict[str, Any]:
    rows = (
        list(assignment.exercises.values_list("problem__slug", "points")) if assignment.pk else []
    )
    points = [worth for _, worth in rows] or [USUAL_POINTS]
    return {name: getattr(assignment, name) for name in (*PLAIN_FIELDS, "zone")} | {
        "problems": "\n".join(slug for slug, _ in rows),
        "points": ", ".join(map(str, points if len(set(points)) > 1 else points[:1])),
        "rubric": rubrics.as_text(assignment.rubric),
        "networks": "\n".join(assignment.networks),
        "aids": [each for each in Aid.values if each not in assignment.withheld_aids],
    }


def form_for(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    with transaction.atomic():
        if assignment.pk:
            assignment = Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
        kind = ExamForm if assignment.is_exam else AssignmentForm
        form = kind(request, values_of(assignment), is_new=not assignment.pk)
        form.stored_rubric = assignment.rubric
        if form.is_valid():
            with form.saving():
                return redirect(save(request, copy.copy(assignment), form))
    return form_page(request, "classes/edit.html", form, assignment=assignment)


def save(request: HttpRequest, assignment: Assignment, form: AssignmentForm) -> Assignment:
    values = form.cleaned_data
    columns = {x: values[x] for x in (*PLAIN_FIELDS, "rubric", "networks") if x in values}
    columns["withheld_aids"] = [each for each in Aid.values if each not in values["aids"]]
    if form.is_new or "due_at" in form.edited:
        columns["zone"] = values["zone"]
    if "holds_marks" in form.edited:
        columns["released_at"] = None
    user, slugs = signed_in_user(request), slugs_in(values["problems"])
    journal = assignments.save(user, assignment, columns, slugs, values["points"], asker(request))
    if journal.steps:
        summary = f"{values['title']} is {'set' if form.is_new else 'changed'}."
        link = (assignment.classroom if form.is_new else assignment).get_absolute_url()
        record(request, assignment, journal, summary, link)
    return assignment


@transaction.atomic
def delete(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    effects = ["Its marks, comments and extensions go with it. The submissions are kept."]
    prompt = Prompt(asker(request), f"Delete {assignment}?", "Delete the assignment", effects)
    journal = Journal()
    with changing_assignment(signed_in_user(request), assignment.pk, prompt):
        journal.delete(Assignment.objects.filter(pk=assignment.pk))
    record(request, assignment, journal, f"{assignment} is deleted.", assignment.get_absolute_url())
    return redirect(assignment.classroom)


@require_safe
@login_required
@never_cache
def overview(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, Rank.STUDENT)
    return overview_page(request, assignment, StartForm())


def overview_page(request: HttpRequest, assignment: Assignment, form: StartForm) -> HttpResponse:
    user, problems = signed_in_user(request), gradebook.problems_of(assignment)
    student, is_preview = student_viewing(request, assignment.classroom)
    sheet = gradebook.sheets_of(assignment, [student])[0] if student else None
    worths = assignment.exercises.values_list("points", flat=True)
    marks = sheet.marks if sheet else [gradebook.Mark(worth=each) for each in worths]
    due_at = sheet.due_at if sheet else assignment.due_at
    is_examined = student and assignment.is_exam
    sitting = student and is_examined and assignment.sittings.filter(enrolment=student.pk).first()
    context = {
        "assignment": assignment,
        "tab": "problems",
        "student": student,
        "is_preview": is_preview,
        "sitting": sitting and sitting.started_at and sitting,
        "extra_minutes": sitting and sitting.extra_minutes,
        "is_sealed": is_examined and not (sitting and sitting.started_at),
        "description": statements.render(assignment.description, ""),
        "sheet": sheet,
        "due_at": due_at,
        "closes_at": assignment.closes_after(due_at),
        "rows": [
            (each, mark, may_see(user, each)) for each, mark in zip(problems, marks, strict=True)
        ],
        "threads": student and threads_of(assignment, student),
        "withheld": [each.label for each in Aid if each in assignment.withheld_aids],
        "form": form,
    }
    return render(request, "classes/assignment.html", context, status=422 if form.errors else 200)


def threads_of(assignment: Assignment, student: Enrolment) -> list[Any]:
    own = comments.seen_by_students(assignment).filter(enrolment=student.pk)
    threads = own.values_list("submission", "submission__problem__current__title")
    return list(threads.annotate(count=Count("pk"), last=Max("pk")).order_by("-last"))


def record(
    request: HttpRequest, assignment: Assignment, journal: Journal, summary: str, link: str
) -> None:
    user = signed_in_user(request)
    offer_undo(request, ASSIGNMENT.record(user, assignment.pk, journal, summary, link))
