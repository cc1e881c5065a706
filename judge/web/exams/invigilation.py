"""The staff's side of an exam: who has started, and giving a student more time."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import assignment_for, students_for
from judge.changes.journal import Journal
from judge.changes.questions import Prompt, counted
from judge.classes.exams.models import Sitting
from judge.classes.models import Assignment, Enrolment, Rank
from judge.hosting.class_changes import changing_assignment
from judge.marking import gradebook
from judge.submissions.models import Submission
from judge.web.classes.assignments import record
from judge.web.classes.forms import MAX_EXAM_MINUTES
from judge.web.common.forms import form_page
from judge.web.common.requests import posted, signed_in_user
from judge.web.saving.confirmation import asker
from judge.web.saving.forms import EditForm

WAITING, SITTING, FINISHED = "Not started", "Sitting", "Finished"


class ExtraTimeForm(EditForm):
    minutes = forms.IntegerField(
        label="Extra minutes in all",
        min_value=0,
        max_value=MAX_EXAM_MINUTES,
        help_text="Before or during the exam. Someone who has finished can go on, if time is left.",
    )

    def __init__(self, data: Any, students: list[Enrolment]) -> None:
        super().__init__(data, is_new=True)
        choices = [(each.pk, each.with_username) for each in students]
        self.fields["student"] = forms.TypedChoiceField(coerce=int, choices=choices)
        self.order_fields(["student"])


def state_of(sitting: Sitting | None) -> str:
    if not (sitting and sitting.started_at):
        return WAITING
    return SITTING if sitting.is_running else FINISHED


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def sitting_list(request: HttpRequest, assignment_id: int) -> HttpResponse:
    user = signed_in_user(request)
    exam = assignment_for(user, assignment_id, Rank.ASSISTANT)
    if not exam.is_exam:
        raise Http404
    if request.method == "POST" and not exam.classroom.rank.teaches:
        raise PermissionDenied("Only this class's teachers give extra time.")
    students = students_for(user, exam.classroom)
    form = ExtraTimeForm(posted(request), students)
    if form.is_valid():
        with form.saving():
            student = next(each for each in students if each.pk == form.cleaned_data["student"])
            give_time(request, exam, student, form.cleaned_data["minutes"])
            return redirect(request.path)
    every = exam.sittings.annotate(saved_at=Max("drafts__saved_at"))
    sittings = {each.enrolment_id: each for each in every}
    sent = dict(gradebook.sent_for(exam).values_list("user").annotate(Count("pk")))
    rows = [
        (each, sitting := sittings.get(each.pk), state_of(sitting), sent.get(each.user_id, 0))
        for each in students
    ]
    counts = Counter(state for _, _, state, _ in rows)
    return form_page(
        request,
        "exams/sittings.html",
        form,
        assignment=exam,
        tab="sittings",
        rows=rows,
        counts=[(state, counts[state]) for state in (SITTING, FINISHED, WAITING)],
    )


def give_time(request: HttpRequest, exam: Assignment, student: Enrolment, minutes: int) -> None:
    journal, prompt = Journal(), Prompt(asker(request), "Before you give it", "Give it")
    with changing_assignment(signed_in_user(request), exam.pk, prompt):
        # Made outside the journal, as undoing this must not take away a sitting that has begun.
        sitting = exam.sittings.get_or_create(enrolment=student)[0]
        if sitting.finished_at:
            prompt.effects.append(f"{student} has finished, and can go on if time is left.")
        since = Submission.objects.filter(user=student.user_id, problem__exercises__assignment=exam)
        if sitting.ends_at and (count := since.filter(created_at__gt=sitting.ends_at).count()):
            prompt.effects.append(
                f"They have sent {counted(count, 'submission')} since their time ended, with the "
                "whole site open to them. What falls within the new time will count."
            )
        journal.update(exam.sittings.filter(pk=sitting.pk), extra_minutes=minutes, finished_at=None)
    if journal.steps:
        summary = f"{student} has {counted(minutes, 'extra minute')} for {exam}."
        record(request, exam, journal, summary, request.path)
