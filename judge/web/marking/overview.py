"""How far the marking of an assignment is, its open questions, and releasing its marks."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from judge.access.classes import assignment_for, students_for, students_of
from judge.changes.journal import Journal
from judge.changes.questions import Prompt, counted
from judge.classes.exams import sittings
from judge.classes.models import Assignment, Enrolment, Rank
from judge.hosting.class_changes import changing_assignment
from judge.infra import clock
from judge.marking import comments, gradebook
from judge.marking.gradebook import Sheet
from judge.web.classes.assignments import record
from judge.web.common.requests import signed_in_user
from judge.web.saving.confirmation import asker


def unmarked(assignment: Assignment, sheets: list[Sheet], problem_id: int) -> list[Enrolment]:
    """Those who have sent something for which the rubric is not filled in."""
    return [
        each.student
        for each in sheets
        if (mark := each.mark_on(problem_id)).tries
        and mark.override is None
        and len(mark.rubric) < len(assignment.rubric)
    ]


@require_safe
@login_required
@never_cache
def overview(request: HttpRequest, assignment_id: int) -> HttpResponse:
    user = signed_in_user(request)
    assignment = assignment_for(user, assignment_id, Rank.ASSISTANT)
    students = students_for(user, assignment.classroom)
    sheets = gradebook.sheets_of(assignment, students)
    questions = comments.unanswered(assignment).filter(
        enrolment__in=students, submission__in=gradebook.sent_for(assignment)
    )
    context = {
        "assignment": assignment,
        "tab": "marking",
        "first": students[:1],
        "rows": [
            (
                x,
                sum(bool(s.mark_on(x.pk).tries) for s in sheets),
                unmarked(assignment, sheets, x.pk),
            )
            for x in gradebook.problems_of(assignment)
        ],
        "questions": questions.select_related("enrolment"),
        "snippets": assignment.classroom.snippets.all(),
    }
    return render(request, "marking/overview.html", context)


@require_POST
@login_required
@transaction.atomic
def release(request: HttpRequest, assignment_id: int) -> HttpResponse:
    user, journal = signed_in_user(request), Journal()
    assignment = assignment_for(user, assignment_id, Rank.TEACHER)
    link = reverse("marking:overview", args=[assignment.pk])
    if assignment.is_held:
        prompt = Prompt(asker(request), f"Release the marks of {assignment}?", "Release them")
        sheets = gradebook.sheets_of(assignment, students_of(assignment.classroom))
        problem_ids = assignment.exercises.values_list("problem", flat=True)
        if count := sum(len(unmarked(assignment, sheets, each)) for each in problem_ids):
            prompt.effects.append(f"The rubric is not filled in for {counted(count, 'solution')}.")
        if count := sittings.running().filter(assignment=assignment).count():
            prompt.effects.append(f"The exam is still running for {counted(count, 'student')}.")
        with changing_assignment(user, assignment.pk, prompt):
            journal.update(Assignment.objects.filter(pk=assignment.pk), released_at=clock.now())
        record(request, assignment, journal, f"The marks of {assignment} are released.", link)
    return redirect(link)
