"""Setting an assignment, and reading it."""

import copy
from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.access.aids import Aid
from judge.access.classes import assignment_for, class_for, teaches
from judge.access.problems import may_see
from judge.accounts.models import User
from judge.changes.journal import Journal
from judge.changes.questions import Prompt
from judge.classes.models import Assignment, Exercise
from judge.hosting import contests
from judge.hosting.class_changes import ASSIGNMENT, changing_assignment
from judge.infra import clock
from judge.standings import gradebook
from judge.web.classes.forms import AssignmentForm
from judge.web.common.forms import form_page, slugs_in
from judge.web.common.requests import signed_in_user, zone_of
from judge.web.saving.confirmation import asker, offer_undo
from problems import statements

PLAIN_FIELDS = ("title", "description", "opens_at", "due_at", "late_percent", "late_days")
GIVING_AWAY = (Aid.EDITORIAL, Aid.SOLUTIONS)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def create(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    now = clock.now().astimezone(zone_of(request)).replace(second=0, microsecond=0)
    due_at = (now + timedelta(days=7)).replace(hour=23, minute=59)
    new = Assignment(classroom=classroom, opens_at=now, due_at=due_at, withheld_aids=GIVING_AWAY)
    return form_for(request, new)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def edit(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, as_teacher=True)
    return (delete if "delete" in request.POST else form_for)(request, assignment)


def values_of(assignment: Assignment) -> dict[str, Any]:
    problems = gradebook.problems_of(assignment) if assignment.pk else []
    return {name: getattr(assignment, name) for name in (*PLAIN_FIELDS, "zone")} | {
        "problems": "\n".join(each.slug for each in problems),
        "aids": [each for each in Aid.values if each not in assignment.withheld_aids],
    }


def form_for(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    with transaction.atomic():
        if assignment.pk:
            assignment = Assignment.objects.select_for_update(no_key=True).get(pk=assignment.pk)
        form = AssignmentForm(request, values_of(assignment), is_new=not assignment.pk)
        if form.is_valid():
            with form.saving():
                return redirect(save(request, copy.copy(assignment), form))
    return form_page(request, "classes/edit.html", form, assignment=assignment)


def save(request: HttpRequest, assignment: Assignment, form: AssignmentForm) -> Assignment:
    values, journal = form.cleaned_data, Journal()
    columns = {name: values[name] for name in PLAIN_FIELDS}
    columns["withheld_aids"] = [each for each in Aid.values if each not in values["aids"]]
    if form.is_new or "due_at" in form.edited:
        columns["zone"] = values["zone"]
    if form.is_new:
        # Saved as not yet open, so that opening it below is checked like any other change.
        assignment.opens_at = assignment.due_at = clock.now() + timedelta(days=1)
        assignment.save()
        journal.made(assignment)
    with changing_assignment(
        assignment.pk, Prompt(asker(request), "Before you save", "Save it so")
    ):
        journal.update(Assignment.objects.filter(pk=assignment.pk), **columns)
        set_problems(signed_in_user(request), assignment, values["problems"], journal)
    if journal.steps:
        summary = f"{values['title']} is {'set' if form.is_new else 'changed'}."
        link = (assignment.classroom if form.is_new else assignment).get_absolute_url()
        record(request, assignment, journal, summary, link)
    return assignment


def set_problems(user: User, assignment: Assignment, typed: str, journal: Journal) -> None:
    before = list(assignment.exercises.values_list("problem", flat=True))
    chosen = [each.pk for each in contests.chosen_problems(user, slugs_in(typed), before)]
    if chosen != before:
        journal.delete(assignment.exercises.all())
        exercises = (
            Exercise(assignment=assignment, problem_id=pk, position=at)
            for at, pk in enumerate(chosen)
        )
        journal.made(*Exercise.objects.bulk_create(exercises))


@transaction.atomic
def delete(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    effects = ["Its marks and extensions go with it. The submissions are kept."]
    prompt = Prompt(asker(request), f"Delete {assignment}?", "Delete the assignment", effects)
    journal = Journal()
    with changing_assignment(assignment.pk, prompt):
        journal.delete(Assignment.objects.filter(pk=assignment.pk))
    record(request, assignment, journal, f"{assignment} is deleted.", assignment.get_absolute_url())
    return redirect(assignment.classroom)


@require_safe
@login_required
@never_cache
def overview(request: HttpRequest, assignment_id: int) -> HttpResponse:
    user = signed_in_user(request)
    assignment = assignment_for(user, assignment_id, as_teacher=False)
    problems = gradebook.problems_of(assignment)
    own = list(assignment.classroom.enrolments.filter(user=user))
    sheet = gradebook.sheets_of(assignment, own)[0] if own else None
    marks = sheet.marks if sheet else [gradebook.Mark()] * len(problems)
    due_at = sheet.due_at if sheet else assignment.due_at
    context = {
        "assignment": assignment,
        "is_teacher": teaches(user, assignment.classroom),
        "tab": "problems",
        "description": statements.render(assignment.description, ""),
        "sheet": sheet,
        "due_at": due_at,
        "closes_at": assignment.closes_after(due_at),
        "rows": [
            (each, mark, may_see(user, each)) for each, mark in zip(problems, marks, strict=True)
        ],
        "withheld": [each.label for each in Aid if each in assignment.withheld_aids],
    }
    return render(request, "classes/assignment.html", context)


def record(
    request: HttpRequest, assignment: Assignment, journal: Journal, summary: str, link: str
) -> None:
    user = signed_in_user(request)
    offer_undo(request, ASSIGNMENT.record(user, assignment.pk, journal, summary, link))
