"""Classes, their staff, their students and their assignments."""

import math
from datetime import UTC, datetime, timedelta
from enum import IntEnum
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from judge.contests.models.classes import new_join_code
from judge.infra import clock
from problems.models import Problem

# These tables, and so their migrations, belong to the contests app.
APP_LABEL = "contests"
DAY = timedelta(days=1)
USUAL_POINTS = 100


class Rank(IntEnum):
    """What someone is in a class. Each rank may do all that a lower one may."""

    STUDENT = 0
    ASSISTANT = 1
    TEACHER = 2
    OWNER = 3

    @property
    def is_staff(self) -> bool:
        return self >= Rank.ASSISTANT

    @property
    def teaches(self) -> bool:
        return self >= Rank.TEACHER

    @property
    def owns(self) -> bool:
        return self is Rank.OWNER


class Classroom(models.Model):
    title = models.CharField(max_length=200)
    # Its owner. Other teachers are among its `staff`.
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Empty while nobody may join by link.
    join_code = models.CharField(max_length=20, blank=True, db_index=True, default=new_join_code)
    created_at = models.DateTimeField(default=timezone.now)
    # From then on nobody joins, and no submission counts.
    archived_at = models.DateTimeField(null=True)
    # The rank of whoever has asked for it. It is not stored: `class_for` sets it.
    rank = Rank.STUDENT

    class Meta:
        app_label = APP_LABEL

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classes:class", args=[self.pk])


class Role(models.TextChoices):
    ASSISTANT = "assistant"
    TEACHER = "teacher"


class Staff(models.Model):
    """Someone's role in a class. An assistant has a row for each of their sections."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="staff")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=20, choices=Role)
    # Empty for the whole class.
    section = models.CharField(max_length=100, blank=True)

    class Meta:
        app_label = APP_LABEL
        constraints = [
            models.UniqueConstraint(fields=["user", "classroom", "section"], name="one_post")
        ]

    def __str__(self) -> str:
        return f"{self.role} of class {self.classroom_id}"


class Enrolment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # These three are for the teacher's eyes.
    name = models.CharField(max_length=200)
    email = models.CharField(max_length=254, blank=True)
    student_number = models.CharField(max_length=100, blank=True)
    section = models.CharField(max_length=100, blank=True)
    # Whether the account was made by a roster of this class's teacher.
    is_from_roster = models.BooleanField(default=False)
    # What tells this student from a namesake. It is not stored: `students_of` sets it.
    distinction = ""

    class Meta:
        app_label = APP_LABEL
        constraints = [models.UniqueConstraint(fields=["user", "classroom"], name="one_enrolment")]

    def __str__(self) -> str:
        return f"{self.name} ({self.distinction})" if self.distinction else self.name

    @property
    def with_username(self) -> str:
        remarks = dict.fromkeys(filter(None, [self.user.username, self.distinction]))
        return f"{self.name} ({', '.join(remarks)})"


class Assignment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    opens_at = models.DateTimeField()
    due_at = models.DateTimeField()
    # Taken off for each day begun after the due date.
    late_percent = models.PositiveSmallIntegerField(default=0)
    # For how long after the due date work still counts.
    late_days = models.PositiveSmallIntegerField(default=0)
    # The time zone in which late days are counted. Empty for days of 24 hours.
    zone = models.CharField(max_length=100, blank=True)
    # The values of each Aid that is not allowed.
    withheld_aids = models.JSONField(default=list)
    # Otherwise the best submission counts.
    counts_last = models.BooleanField(default=False)
    # For each problem.
    max_tries = models.PositiveSmallIntegerField(null=True)
    credits_each_test = models.BooleanField(default=False)
    # [{"key", "title", "percent"}], for each problem. The tests are worth the rest.
    rubric = models.JSONField(default=list)
    # Students see marks and comments only once they are released.
    holds_marks = models.BooleanField(default=False)
    released_at = models.DateTimeField(null=True)
    # These three are an exam's. It can be sat between `opens_at` and `due_at`.
    exam_minutes = models.PositiveIntegerField(null=True)
    access_code = models.CharField(max_length=50, blank=True)
    networks = models.JSONField(default=list)

    class Meta:
        app_label = APP_LABEL
        ordering = ["due_at", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("classes:assignment", args=[self.pk])

    @property
    def has_opened(self) -> bool:
        return self.opens_at <= clock.now()

    @property
    def is_exam(self) -> bool:
        return self.exam_minutes is not None

    @property
    def is_held(self) -> bool:
        return self.holds_marks and not self.released_at

    @property
    def rubric_percent(self) -> int:
        return sum(each["percent"] for each in self.rubric)

    def check_rules(self) -> None:
        if self.due_at <= self.opens_at:
            raise ValidationError({"due_at": "It must be due after it opens."})
        if self.late_percent and not self.late_days:
            raise ValidationError({"late_days": "For a penalty to apply, allow at least one day."})

    def due_for(self, user_id: int) -> datetime:
        own = self.extensions.filter(enrolment__user=user_id).values_list("due_at", flat=True)
        return max([self.due_at, *own]) + self.extra_times(enrolment__user=user_id).get(
            user_id, timedelta()
        )

    def extra_times(self, **which: int) -> dict[int, timedelta]:
        """An exam's extra time, by the user's id."""
        if not self.is_exam:
            return {}
        rows = self.sittings.filter(**which).values_list("enrolment__user", "extra_minutes")
        return {user_id: timedelta(minutes=minutes) for user_id, minutes in rows}

    def closes_after(self, due_at: datetime) -> datetime:
        """When late work stops counting: at the due time of day, even if the clocks change."""
        if not self.late_days:
            return due_at
        return (self.on_the_clock(due_at) + self.late_days * DAY).astimezone(UTC)

    def days_late(self, sent_at: datetime, due_at: datetime) -> int:
        """How many days late a submission is, counting each day that has begun."""
        if sent_at <= due_at:
            return 0
        return max(1, math.ceil((self.on_the_clock(sent_at) - self.on_the_clock(due_at)) / DAY))

    def on_the_clock(self, moment: datetime) -> datetime:
        """The moment in the assignment's zone, where adding a day keeps the time on the clock."""
        return moment.astimezone(ZoneInfo(self.zone or "UTC"))


class Exercise(models.Model):
    """A problem in an assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="exercises")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="exercises")
    position = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField(default=USUAL_POINTS)

    class Meta:
        app_label = APP_LABEL
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "problem"], name="one_exercise")
        ]

    def __str__(self) -> str:
        return f"problem {self.problem_id} of assignment {self.assignment_id}"


class Extension(models.Model):
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="extensions")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="extensions")
    due_at = models.DateTimeField()

    class Meta:
        app_label = APP_LABEL
        constraints = [
            models.UniqueConstraint(fields=["assignment", "enrolment"], name="one_extension")
        ]

    def __str__(self) -> str:
        return f"extension {self.pk}"
