from datetime import datetime, timedelta
from enum import StrEnum
from string import ascii_uppercase

from django.conf import settings
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from judge import arrival
from judge.announcing import announce
from problems.models import Problem


class Rule(models.TextChoices):
    ICPC = "icpc", "ICPC"
    IOI = "ioi", "IOI"


class Phase(StrEnum):
    UPCOMING = "upcoming"
    RUNNING = "running"
    OVER = "over"


def phase_at(now: datetime, starts_at: datetime, ends_at: datetime) -> Phase:
    if now < starts_at:
        return Phase.UPCOMING
    return Phase.RUNNING if now < ends_at else Phase.OVER


class Contest(models.Model):
    slug = models.SlugField(max_length=100, unique=True)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    rule = models.CharField(max_length=10, choices=Rule)
    organiser = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # Empty for a public contest.
    join_code = models.CharField(max_length=20, blank=True, db_index=True)

    starts_at = models.DateTimeField()
    freeze_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField()
    is_thawed = models.BooleanField(default=False)
    # Each [user id, problem id] whose frozen attempts have been shown, in that order.
    revealed = models.JSONField(default=list)

    # These only go up, so that one small query tells live pages what is new.
    board_version = models.PositiveIntegerField(default=0)
    # A frozen verdict leaves it alone: how long grading took would hint at the result.
    public_version = models.PositiveIntegerField(default=0)
    news_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("contests:contest", args=[self.slug])

    @property
    def length(self) -> timedelta:
        return self.ends_at - self.starts_at

    @property
    def phase(self) -> Phase:
        return phase_at(arrival.now(), self.starts_at, self.ends_at)

    @property
    def is_frozen(self) -> bool:
        return self.freezes(min(timezone.now(), self.ends_at - timedelta.resolution))

    def freezes(self, sent_at: datetime) -> bool:
        """Whether the result of what was sent then is still a secret."""
        if self.freeze_at is None or self.is_thawed:
            return False
        return self.freeze_at <= sent_at < self.ends_at

    def note_change(self, *, is_secret: bool = False) -> None:
        self.count_up("board_version", *([] if is_secret else ["public_version"]))

    def note_news(self) -> None:
        self.count_up("news_version")

    def count_up(self, *versions: str) -> None:
        Contest.objects.filter(pk=self.pk).update(**{each: models.F(each) + 1 for each in versions})
        transaction.on_commit(announce)


class Entry(models.Model):
    """A problem in a contest."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entries")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="entries")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["contest", "problem"], name="one_entry")]

    def __str__(self) -> str:
        return f"problem {self.label} of contest {self.contest_id}"

    @property
    def label(self) -> str:
        return ascii_uppercase[self.position]


class Participant(models.Model):
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="participants")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # For someone who takes part after the end, on a clock of their own.
    virtual_start = models.DateTimeField(null=True)
    # They came after the end, so they are not of the original field.
    is_late = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "contest"], name="one_participant")]

    def __str__(self) -> str:
        return f"user {self.user_id} in contest {self.contest_id}"

    @property
    def starts_at(self) -> datetime:
        return self.virtual_start or self.contest.starts_at

    @property
    def ends_at(self) -> datetime:
        return self.starts_at + self.contest.length

    @property
    def phase(self) -> Phase:
        return phase_at(arrival.now(), self.starts_at, self.ends_at)


class Message(models.Model):
    """A question with its answer, or, with no asker, an announcement."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="messages")
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    problem = models.ForeignKey(Problem, models.PROTECT, null=True, related_name="+")
    question = models.TextField(blank=True)
    answer = models.TextField(blank=True)
    is_for_all = models.BooleanField(default=False)
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"message {self.pk}"
