"""A submission with its comments, where a student reads them and can reply or ask."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from grader.languages.catalog import LANGUAGES
from judge.access.classes import assignment_for, overseen_by
from judge.changes.journal import Journal
from judge.changes.questions import Question
from judge.classes.models import Assignment, Enrolment, Rank
from judge.hosting.class_changes import COMMENT
from judge.marking import comments, gradebook
from judge.marking.models import Comment, MarkChange
from judge.submissions.access import submission_for
from judge.submissions.models import Submission
from judge.web.common.forms import form_page
from judge.web.common.requests import as_number, posted, signed_in_user
from judge.web.common.source_lines import lines_of
from judge.web.marking.forms import CommentForm
from judge.web.saving.confirmation import confirm, offer_undo


def desk_address(assignment: Assignment, problem_id: int, student_id: int, shown: int = 0) -> str:
    query = {"submission": shown} if shown else None
    return reverse("marking:desk", args=[assignment.pk, problem_id, student_id], query=query)


def code_with(submission: Submission, every: Iterable[Comment]) -> dict[str, Any]:
    """The context for the code in pieces, each of which ends with a line that has comments."""
    lines = lines_of(submission.source, LANGUAGES[submission.language].syntax)
    by_line = defaultdict(list)
    for each in every:
        by_line[min(each.line, len(lines))].append(each)
    spans = [
        f'<span id="L{at}" class="line">{line}\n</span>' for at, line in enumerate(lines, start=1)
    ]
    cuts = sorted({0, *by_line, len(lines)})
    return {
        "submission": submission,
        "pieces": [
            (start, "".join(spans[start:end]), by_line[end]) for start, end in pairwise(cuts)
        ],
        "general_comments": by_line[0],
    }


def mark_context(assignment: Assignment, student: Enrolment, problem_id: int) -> dict[str, Any]:
    mark = gradebook.sheets_of(assignment, [student])[0].mark_on(problem_id)
    history = MarkChange.objects.filter(
        mark__assignment=assignment, mark__enrolment=student, mark__problem=problem_id
    )
    return {
        "mark": mark,
        "criteria": [(each, mark.rubric.get(each["key"])) for each in assignment.rubric],
        "history": history.select_related("by").order_by("-pk"),
    }


def add_comment(
    request: HttpRequest,
    assignment: Assignment,
    student: Enrolment,
    submission: Submission,
    form: CommentForm,
) -> None:
    text, line = form.cleaned_data["text"], form.cleaned_data["line"] or 0
    user, is_answer = signed_in_user(request), form.cleaned_data.get("is_answer", False)
    comments.add(user, assignment, student, submission.pk, text, line, is_answer=is_answer)
    if form.cleaned_data.get("is_kept"):
        comments.keep_in_bank(assignment.classroom, text)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def thread(request: HttpRequest, assignment_id: int, submission_id: int) -> HttpResponse:
    user = signed_in_user(request)
    assignment = assignment_for(user, assignment_id, Rank.STUDENT)
    submission = submission_for(user, submission_id)
    if not gradebook.sent_for(assignment).filter(pk=submission.pk).exists():
        raise Http404
    is_staff = assignment.classroom.rank.is_staff
    allowed = overseen_by(user) if is_staff else Enrolment.objects.filter(user=user)
    student = get_object_or_404(allowed, classroom=assignment.classroom, user=submission.user_id)
    if is_staff:
        return redirect(desk_address(assignment, submission.problem_id, student.pk, submission.pk))
    form = CommentForm(posted(request), submission.source)
    if form.is_valid():
        with form.saving():
            add_comment(request, assignment, student, submission, form)
            return redirect(request.path)
    seen = comments.seen_by_students(assignment).filter(submission=submission)
    context = code_with(submission, seen.select_related("author"))
    if not assignment.is_held:
        context |= mark_context(assignment, student, submission.problem_id)
    return form_page(request, "marking/thread.html", form, assignment=assignment, **context)


@require_POST
@login_required
@transaction.atomic
def remove(request: HttpRequest, assignment_id: int) -> HttpResponse:
    """Deletes a comment of the staff's, or one from the bank. A teacher may delete anyone's."""
    user, journal = signed_in_user(request), Journal()
    assignment = assignment_for(user, assignment_id, Rank.ASSISTANT)
    classroom, link = assignment.classroom, reverse("marking:overview", args=[assignment.pk])
    own = assignment.comments.filter(is_from_student=False, enrolment__in=overseen_by(user))
    own = own if classroom.rank.teaches else own.filter(author=user)
    own = own.filter(pk=as_number(request.POST.get("comment", "")) or 0)
    kept = classroom.snippets.filter(pk=as_number(request.POST.get("snippet", "")) or 0)
    if comment := own.first():
        confirm(request, Question("Delete this comment?", [comment.text], "Delete the comment"))
        link, summary = (
            comments.address_of(assignment, comment.submission_id),
            "A comment is deleted.",
        )
        journal.delete(own)
    elif snippet := kept.first():
        confirm(request, Question("Take this out of the bank?", [snippet.text], "Take it out"))
        summary = "A comment is out of the bank."
        journal.delete(kept)
    else:
        return redirect(link)
    offer_undo(request, COMMENT.record(user, classroom.pk, journal, summary, link))
    return redirect(link)
