"""Comments on a submission, questions about it, and who is told of them."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from judge.access.classes import attended_by, overseen_by, overseers_of
from judge.accounts.models import User
from judge.changes.models import Notice
from judge.changes.notices import tell
from judge.classes.models import Assignment, Classroom, Enrolment
from judge.marking import gradebook
from judge.marking.models import Comment
from judge.submissions.models import Submission

MAX_CHARACTERS = 5000
MAX_QUESTIONS_AN_HOUR = 60
MAX_SNIPPETS = 200


def assignments_of(submission: Submission, reader: User) -> list[Assignment]:
    """The assignments within which the reader can talk about this submission."""
    if submission.user_id == reader.pk:
        classes = attended_by(reader)
    else:
        own = overseen_by(reader).filter(user=submission.user_id)
        classes = Classroom.objects.filter(pk__in=own.values("classroom"))
    every = Assignment.objects.filter(classroom__in=classes, exercises__problem=submission.problem)
    return [each for each in every if gradebook.sent_for(each).filter(pk=submission.pk).exists()]


def address_of(assignment: Assignment, submission_id: int) -> str:
    return reverse("marking:thread", args=[assignment.pk, submission_id])


def seen_by_students(assignment: Assignment) -> QuerySet[Comment]:
    return assignment.comments.filter(Q(is_sent=True) if assignment.is_held else Q())


def unanswered(assignment: Assignment) -> QuerySet[Comment]:
    """The students' comments that are the last on their submissions."""
    later = seen_by_students(assignment).filter(
        submission=OuterRef("submission"), pk__gt=OuterRef("pk")
    )
    return assignment.comments.filter(~Exists(later), is_from_student=True)


def add(
    author: User,
    assignment: Assignment,
    student: Enrolment,
    submission_id: int,
    text: str,
    line: int = 0,
    *,
    is_answer: bool = False,
) -> None:
    """While marks are held, so is a comment of the staff's, unless it `is_answer`."""
    is_from_student = author.pk == student.user_id
    if is_from_student:
        since = timezone.now() - timedelta(hours=1)
        recent = student.comments.filter(is_from_student=True, created_at__gt=since)
        if recent.count() >= MAX_QUESTIONS_AN_HOUR:
            raise ValidationError(f"The limit is {MAX_QUESTIONS_AN_HOUR} comments an hour.")
    made = student.comments.create(
        assignment=assignment,
        submission_id=submission_id,
        author=author,
        is_from_student=is_from_student,
        line=line,
        text=text,
        is_sent=is_from_student or is_answer or not assignment.is_held,
    )
    if is_from_student:
        people, news = overseers_of(student), f"Students have written to you in {assignment}."
        link = reverse("marking:overview", args=[assignment.pk])
    else:
        people, news = {student.user_id}, f"There are comments on your work for {assignment}."
        link = address_of(assignment, submission_id)
    if made.is_sent:
        told = Notice.objects.filter(user__in=people, link=link, text=news, is_dismissed=False)
        tell(people - set(told.values_list("user", flat=True)), news, link)


def keep_in_bank(classroom: Classroom, text: str) -> None:
    if not classroom.snippets.filter(text=text).exists():
        if classroom.snippets.count() >= MAX_SNIPPETS:
            raise ValidationError(f"The bank is full, with {MAX_SNIPPETS} comments. Remove one.")
        classroom.snippets.create(text=text)
