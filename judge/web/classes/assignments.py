"""Setting an assignment, reading it, and extensions."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.accounts.models import User
from judge.contests.access.aids import Aid
from judge.contests.access.classes import (
    assignment_for,
    class_for,
    extensions_of,
    students_of,
    teaches,
)
from judge.contests.access.problems import may_see
from judge.contests.models import Assignment, Exercise
from judge.judging import hosting
from judge.standings import gradebook
from judge.web.views import planning
from judge.web.views.planning import MomentField, ProblemsField, ZonedForm
from judge.web.views.requests import as_number, signed_in_user, zone_of
from problems import statements

PLAIN_FIELDS = ("title", "description", "opens_at", "due_at", "late_percent", "late_days")
GIVING_AWAY = (Aid.EDITORIAL, Aid.SOLUTIONS)


class AssignmentForm(ZonedForm):
    title = forms.CharField(max_length=200)
    description = forms.CharField(
        label="Instructions",
        widget=forms.Textarea({"rows": 4}),
        max_length=hosting.MOST_DESCRIPTION_CHARACTERS,
        required=False,
        help_text="Markdown.",
    )
    problems = ProblemsField(rows=5)
    opens_at = MomentField(label="Opens", help_text="Earlier submissions do not count.")
    due_at = MomentField(label="Due")
    late_days = forms.IntegerField(
        label="Days for which late work counts", min_value=0, max_value=365
    )
    late_percent = forms.IntegerField(
        label="Percent off for each day begun", min_value=0, max_value=100
    )
    aids = forms.MultipleChoiceField(
        label="Aids that are allowed",
        choices=Aid.choices,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="The rest come back for each student when their work no longer counts.",
    )


class ExtensionForm(ZonedForm):
    student = forms.TypedChoiceField(coerce=int)
    due_at = MomentField(label="New due date")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def create(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    now = timezone.now().astimezone(zone_of(request)).replace(second=0, microsecond=0)
    due_at = (now + timedelta(days=7)).replace(hour=23, minute=59)
    new = Assignment(classroom=classroom, opens_at=now, due_at=due_at, withheld_aids=GIVING_AWAY)
    return form_for(request, new)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def edit(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, as_teacher=True)
    if "delete" in request.POST:
        assignment.delete()
        messages.success(request, f"{assignment} is deleted. The submissions are kept.")
        return redirect(assignment.classroom)
    return form_for(request, assignment)


def form_for(request: HttpRequest, assignment: Assignment) -> HttpResponse:
    problems = gradebook.problems_of(assignment) if assignment.pk else []
    initial = {name: getattr(assignment, name) for name in PLAIN_FIELDS} | {
        "problems": "\n".join(each.slug for each in problems),
        "aids": [each for each in Aid.values if each not in assignment.withheld_aids],
    }
    form = AssignmentForm(request, initial, is_new=not assignment.pk)
    if form.is_valid():
        with form.saving():
            save(
                signed_in_user(request),
                assignment,
                form.cleaned_data,
                [each.pk for each in problems],
            )
            return redirect(assignment)
    return planning.form_page(request, "classes/edit.html", form, assignment=assignment)


@transaction.atomic
def save(user: User, assignment: Assignment, values: dict[str, Any], kept: list[int]) -> None:
    if values["due_at"] <= values["opens_at"]:
        raise forms.ValidationError({"due_at": "It must be due after it opens."})
    if values["late_percent"] and not values["late_days"]:
        raise forms.ValidationError(
            {"late_days": "For a penalty to apply, allow at least one day."}
        )
    problems = hosting.chosen_problems(user, planning.slugs_in(values["problems"]), kept)
    for name in PLAIN_FIELDS:
        setattr(assignment, name, values[name])
    assignment.withheld_aids = [each for each in Aid.values if each not in values["aids"]]
    assignment.save()
    assignment.exercises.all().delete()
    Exercise.objects.bulk_create(
        Exercise(assignment=assignment, problem=problem, position=position)
        for position, problem in enumerate(problems)
    )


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


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def extensions(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, as_teacher=True)
    if "withdraw" in request.POST:
        assignment.extensions.filter(pk=as_number(request.POST["withdraw"]) or 0).delete()
        return redirect(request.path)
    form = ExtensionForm(request, {"due_at": assignment.due_at + timedelta(days=2)}, is_new=True)
    students = [(each.pk, each.with_username) for each in students_of(assignment.classroom)]
    form.fields["student"] = forms.TypedChoiceField(coerce=int, choices=students)
    if form.is_valid() and form.cleaned_data["due_at"] <= assignment.due_at:
        form.add_error("due_at", "It must be later than the assignment's own due date.")
    if form.is_valid():
        assignment.extensions.update_or_create(
            enrolment_id=form.cleaned_data["student"],
            defaults={"due_at": form.cleaned_data["due_at"]},
        )
        return redirect(request.path)
    return planning.form_page(
        request,
        "classes/extensions.html",
        form,
        assignment=assignment,
        is_teacher=True,
        tab="extensions",
        extensions=extensions_of(assignment),
    )
