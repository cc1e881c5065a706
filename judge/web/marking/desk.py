"""Marking one student's work on one problem, and going on to the next student."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import assignment_for, students_for
from judge.classes.models import Assignment, Enrolment, Rank
from judge.judging.jobs import lms
from judge.marking import gradebook, marks
from judge.submissions.access import submission_for
from judge.submissions.reports import report_of
from judge.web.common.requests import number_in, signed_in_user
from judge.web.marking.forms import CommentForm, MarkForm
from judge.web.marking.threads import add_comment, code_with, desk_address, mark_context
from problems.models import Problem


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def desk(
    request: HttpRequest, assignment_id: int, problem_id: int, student_id: int
) -> HttpResponse:
    user = signed_in_user(request)
    assignment = assignment_for(user, assignment_id, Rank.ASSISTANT)
    problem = get_object_or_404(assignment.exercises, problem=problem_id).problem
    students = students_for(user, assignment.classroom)
    at = next((at for at, each in enumerate(students) if each.pk == student_id), None)
    if at is None:
        raise Http404
    student, context = students[at], mark_context(assignment, students[at], problem_id)
    previous, following = (
        desk_address(assignment, problem_id, students[to].pk) if 0 <= to < len(students) else ""
        for to in (at - 1, at + 1)
    )
    sent = gradebook.sent_for(assignment).filter(user=student.user_id, problem=problem)
    ids = list(sent.order_by("pk").values_list("pk", flat=True))
    wanted = (number_in(request, "submission"), context["mark"].submission_id, *ids[-1:])
    shown = next((submission_for(user, each) for each in wanted if each and each in ids), None)
    # Its forms name the submission, as another may count by the time that they are sent.
    address = desk_address(assignment, problem_id, student_id, shown.pk if shown else 0)
    is_comment = "text" in request.POST
    form = MarkForm(None, assignment, context["mark"])
    if request.method == "POST" and not is_comment:
        form = save_mark(request, assignment, student, problem)
        if form.is_valid() and "next" in request.POST and not following:
            messages.success(request, "The mark is saved. That was the last student.")
            return redirect("marking:overview", assignment.pk)
        if form.is_valid():
            return redirect(following if "next" in request.POST else address)
    comment_form = None
    if shown:
        comment_form = CommentForm(
            request.POST if is_comment else None,
            shown.source,
            has_bank=True,
            is_held=assignment.is_held,
        )
        if comment_form.is_valid():
            with comment_form.saving():
                add_comment(request, assignment, student, shown, comment_form)
                return redirect(address)
        every = assignment.comments.filter(submission=shown).select_related("author")
        context |= code_with(shown, every) | {"report": report_of(shown.judging, user.pk)}
    elif is_comment:
        raise Http404
    context |= {
        "assignment": assignment,
        "tab": "marking",
        "problem": problem,
        "marked": student,
        "place": f"{at + 1} of {len(students)}",
        "previous": previous,
        "following": following,
        "address": address,
        "sent": sent.select_related("current").defer("source").order_by("-pk"),
        "form": form,
        "comment_form": comment_form,
        "snippets": assignment.classroom.snippets.all(),
    }
    has_errors = form.errors or (comment_form and comment_form.errors)
    return render(request, "marking/desk.html", context, status=422 if has_errors else 200)


@transaction.atomic
def save_mark(
    request: HttpRequest, assignment: Assignment, student: Enrolment, problem: Problem
) -> MarkForm:
    assignment = marks.lock(assignment)
    mark = gradebook.sheets_of(assignment, [student])[0].mark_on(problem.pk)
    form = MarkForm(request.POST, assignment, mark)
    if form.is_valid():
        given = form.rubric, form.cleaned_data["override"], form.cleaned_data["why"]
        marks.give(signed_in_user(request), assignment, student, problem, *given)
        lms.request(assignment)
    return form
