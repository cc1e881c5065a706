"""Marks with their history, comments on submissions, and each class's bank of comments."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from judge.classes.models import Assignment, Classroom, Enrolment
from judge.submissions.models import Submission
from problems.models import Problem


class MarkRecord(models.Model):
    """One student's mark on one problem. It outlasts the problem's place in the assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="marks")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="marks")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="+")
    # As of the last entry of its history. A new verdict is entered within seconds.
    points = models.FloatField(default=0)
    # The percent that was given for each criterion, by its key.
    rubric = models.JSONField(default=dict)
    # In place of whatever the tests, the rubric and lateness come to.
    override = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "enrolment", "problem"], name="one_mark")
        ]

    def __str__(self) -> str:
        return f"mark {self.pk}"


class MarkChange(models.Model):
    mark = models.ForeignKey(MarkRecord, models.CASCADE, related_name="history")
    # None for the judge, and for someone whose account is deleted.
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    before = models.FloatField()
    after = models.FloatField()
    what = models.TextField()
    why = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"change of mark {self.mark_id}"


class Comment(models.Model):
    """What the staff or the student say about a submission."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="comments")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="comments")
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="comments")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    is_from_student = models.BooleanField(default=False)
    # 0 for the whole submission.
    line = models.PositiveIntegerField(default=0)
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    # The student sees it even while the assignment's marks are held.
    is_sent = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"comment {self.pk}"


class Snippet(models.Model):
    """A comment that a class's staff keep, to use again."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="snippets")
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
