"""Each user's progress and note on each problem, and their total for the leaderboard."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from problems.models import Problem


class Progress(models.Model):
    """How far one user has got with one problem."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="progress")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="progress")
    # None for someone who has only used the API.
    opened_at = models.DateTimeField(null=True)
    # When they first opened it, or last ran or submitted something.
    touched_at = models.DateTimeField(default=timezone.now)

    # These are only a copy of what the current verdicts say: see progress.refresh().
    # Up to and including the first that solves it.
    tries = models.PositiveIntegerField(default=0)
    solved_at = models.DateTimeField(null=True)
    # They opened a hint or the editorial before they had solved it.
    took_help = models.BooleanField(default=False)
    is_bookmarked = models.BooleanField(default=False)
    # They do not want it back for review.
    is_dropped = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "problem"], name="one_progress")]

    def __str__(self) -> str:
        return f"user {self.user_id} on problem {self.problem_id}"


class Note(models.Model):
    """What someone has written about a problem, for themselves alone."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="notes")
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "problem"], name="one_note")]

    def __str__(self) -> str:
        return f"note of user {self.user_id} on problem {self.problem_id}"


class Total(models.Model):
    """A copy of what a user's progress adds up to, so that the leaderboard need not count."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    solved = models.PositiveIntegerField(default=0)
    last_solved_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["-solved", "last_solved_at"])]

    def __str__(self) -> str:
        return f"total of user {self.pk}"
