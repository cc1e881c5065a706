"""A class's teachers, assistants and sections."""

import re
from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import class_for, students_of
from judge.accounts.models import User, fold
from judge.changes.journal import Journal
from judge.changes.questions import counted, named
from judge.classes.models import Classroom, Enrolment, Rank, Role, Staff
from judge.hosting import staff
from judge.web.classes.views import record
from judge.web.common.requests import as_number, signed_in_user
from judge.web.saving.confirmation import asker
from judge.web.saving.forms import EditForm


class StaffForm(EditForm):
    username = forms.CharField(max_length=150)
    role = forms.ChoiceField(choices=Role.choices)

    def __init__(self, data: Any, sections: list[str]) -> None:
        super().__init__(data, is_new=True)
        if sections:
            self.fields["sections"] = forms.MultipleChoiceField(
                label="An assistant's sections",
                choices=[(each, each) for each in sections],
                widget=forms.CheckboxSelectMultiple,
                required=False,
                help_text="Tick none for the whole class.",
            )

    def clean_username(self) -> User:
        if user := User.objects.named(self.cleaned_data["username"]).filter(is_active=True).first():
            return user
        raise forms.ValidationError("Nobody has that username. They have to sign up first.")


class SectionForm(EditForm):
    prefix = "section"
    name = forms.CharField(
        label="Section", max_length=100, required=False, help_text="Empty for no section."
    )
    students = forms.CharField(
        label="Its students",
        widget=forms.Textarea({"rows": 3}),
        max_length=1 << 20,
        help_text="One on each line: a name, a username, an email address or a student ID.",
    )

    def __init__(self, data: Any, classroom: Classroom) -> None:
        super().__init__(data, is_new=True)
        self.classroom = classroom

    def clean_students(self) -> set[Enrolment]:
        known = defaultdict(set)
        for each in students_of(self.classroom):
            for sign in (each.name, each.user.username, each.email, each.student_number):
                known[key_of(sign)].add(each)
        known.pop("", None)
        typed = [
            part
            for line in self.cleaned_data["students"].splitlines()
            for part in ([line] if key_of(line) in known else re.split(r"[,;\t]", line))
            if key_of(part)
        ]
        if unknown := [each.strip()[:60] for each in typed if key_of(each) not in known]:
            raise forms.ValidationError(f"No student here is {named(unknown)}.")
        if shared := [each.strip() for each in typed if len(known[key_of(each)]) > 1]:
            raise forms.ValidationError(f"Several students are {named(shared)}. Give a username.")
        return {student for each in typed for student in known[key_of(each)]}


def key_of(text: str) -> str:
    return " ".join(fold(text).split())


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def staff_list(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, Rank.TEACHER)
    if "dismiss" in request.POST or "hand_over" in request.POST:
        return change(request, classroom)
    rows = classroom.enrolments.values_list("section").annotate(Count("pk")).order_by("section")
    sections, is_for_sections = dict(rows), "section-students" in request.POST
    form = StaffForm(None if is_for_sections else request.POST or None, [*filter(None, sections)])
    section_form = SectionForm(request.POST if is_for_sections else None, classroom)
    for each, save in ((form, appoint), (section_form, put_in_section)):
        if each.is_valid():
            with each.saving():
                save(request, classroom, each.cleaned_data)
                return redirect(request.path)
    posts: dict[User, list[Staff]] = defaultdict(list)
    for post in classroom.staff.select_related("user").order_by("-role", "user", "section"):
        posts[post.user].append(post)
    context = {
        "classroom": classroom,
        "tab": "staff",
        "posts": dict(posts),
        "sections": sections.items(),
        "form": form,
        "section_form": section_form,
    }
    status = 422 if form.errors or section_form.errors else 200
    return render(request, "classes/staff.html", context, status=status)


def appoint(request: HttpRequest, classroom: Classroom, values: dict[str, Any]) -> None:
    user, sections = values["username"], values.get("sections", [])
    journal = staff.appoint(classroom, user, values["role"], sections, asker(request))
    record(request, classroom, journal, f"{user} is on the staff of {classroom}.", request.path)


def put_in_section(request: HttpRequest, classroom: Classroom, values: dict[str, Any]) -> None:
    ids, journal = [each.pk for each in values["students"]], Journal()
    journal.update(classroom.enrolments.filter(pk__in=ids), section=values["name"])
    summary = f"Now in {values['name'] or 'no section'}: {counted(len(ids), 'student')}."
    record(request, classroom, journal, summary, request.path)


def change(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    chosen = as_number(request.POST.get("dismiss") or request.POST.get("hand_over", ""))
    on_staff = User.objects.filter(pk__in=classroom.staff.values("user"))
    user, link = (
        get_object_or_404(on_staff, pk=chosen),
        reverse("classes:staff", args=[classroom.pk]),
    )
    try:
        with transaction.atomic():
            if "dismiss" in request.POST:
                journal = staff.dismiss(classroom, user, asker(request))
                summary = f"{user} is off the staff of {classroom}."
            else:
                class_for(signed_in_user(request), classroom.pk, Rank.OWNER)
                journal = staff.hand_over(classroom, user, asker(request))
                summary = f"{classroom} is handed over to {user}."
            record(request, classroom, journal, summary, link)
    except forms.ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("classes:list" if user == request.user and not user.is_admin else link)
