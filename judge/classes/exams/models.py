"""Each student's sitting of an exam, and the code that they have in the editor."""

from django.db import models

from judge.classes.models import Assignment, Enrolment
from judge.infra import clock
from problems.models import Problem


class Sitting(models.Model):
    """One student's time in an exam. Extra time makes the row before they start."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="sittings")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="sittings")
    extra_minutes = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(null=True)
    # If they chose to stop early.
    finished_at = models.DateTimeField(null=True)
    # It follows from the rest, and from the exam's times: see `sittings.end_of`.
    ends_at = models.DateTimeField(null=True)
    # Its drafts have been handed in.
    is_collected = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "enrolment"], name="one_sitting")
        ]

    def __str__(self) -> str:
        return f"sitting {self.pk}"

    @property
    def seconds_left(self) -> float:
        return max(0, (self.ends_at - clock.now()).total_seconds()) if self.ends_at else 0

    @property
    def is_running(self) -> bool:
        return self.seconds_left > 0


class Draft(models.Model):
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="drafts")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="+")
    language = models.CharField(max_length=20)
    source = models.TextField(blank=True)
    saved_at = models.DateTimeField()
    # The timestamp of when the page that it came from was opened, which tells tabs apart.
    page = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sitting", "problem"], name="one_exam_draft")
        ]

    def __str__(self) -> str:
        return f"draft {self.pk}"
