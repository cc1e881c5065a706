"""Giving one student more time for an assignment."""

from datetime import datetime, timedelta

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import assignment_for, extensions_of, students_of
from judge.changes.journal import Journal
from judge.changes.questions import Prompt
from judge.classes.models import Assignment, Enrolment, Rank
from judge.hosting.class_changes import changing_assignment
from judge.hosting.contest_effects import shift
from judge.web.classes.assignments import record
from judge.web.classes.forms import ExtensionForm
from judge.web.common.forms import form_page
from judge.web.common.requests import as_number, signed_in_user
from judge.web.saving.confirmation import asker


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def extension_list(request: HttpRequest, assignment_id: int) -> HttpResponse:
    assignment = assignment_for(signed_in_user(request), assignment_id, Rank.TEACHER)
    if "withdraw" in request.POST:
        withdraw(request, assignment)
        return redirect(request.path)
    initial = {"due_at": assignment.due_at + timedelta(days=2), "zone": assignment.zone}
    form = ExtensionForm(request, initial, is_new=True)
    students = {each.pk: each for each in students_of(assignment.classroom)}
    choices = [(pk, each.with_username) for pk, each in students.items()]
    form.fields["student"] = forms.TypedChoiceField(coerce=int, choices=choices)
    if form.is_valid():
        with form.saving():
            values = form.cleaned_data
            give(request, assignment, students[values["student"]], values["due_at"])
            return redirect(request.path)
    return form_page(
        request,
        "classes/extensions.html",
        form,
        assignment=assignment,
        tab="extensions",
        extensions=extensions_of(assignment),
    )


def give(request: HttpRequest, assignment: Assignment, student: Enrolment, due: datetime) -> None:
    if due <= assignment.due_at:
        later = "It must be later than the assignment's own due date."
        raise forms.ValidationError({"due_at": later})
    own, journal = assignment.extensions.filter(enrolment=student), Journal()
    prompt = Prompt(asker(request), "Before you give it", "Give it all the same")
    with changing_assignment(signed_in_user(request), assignment.pk, prompt):
        if old := own.first():
            if old.due_at != due:
                moved = shift(old.due_at, due)
                prompt.effects.append(f"{student} has an extension already. It will end {moved}.")
            journal.update(own, due_at=due)
        else:
            journal.made(assignment.extensions.create(enrolment=student, due_at=due))
    if journal.steps:
        summary = f"{student} has an extension for {assignment}."
        record(request, assignment, journal, summary, request.path)


@transaction.atomic
def withdraw(request: HttpRequest, assignment: Assignment) -> None:
    own = assignment.extensions.filter(pk=as_number(request.POST["withdraw"]) or 0)
    if old := own.first():
        journal, known = Journal(), [f"{old.enrolment} will have the same due date as the others."]
        prompt = Prompt(asker(request), "Withdraw the extension?", "Withdraw it", known)
        with changing_assignment(signed_in_user(request), assignment.pk, prompt):
            journal.delete(own)
        summary = f"The extension of {old.enrolment} for {assignment} is withdrawn."
        record(request, assignment, journal, summary, request.path)
