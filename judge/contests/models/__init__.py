"""Contests, with their entries, participants, messages and log."""

from datetime import datetime, timedelta
from enum import StrEnum
from string import ascii_uppercase

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone

from judge.contests import pauses
from judge.contests.models.entrants import Entrant, Team, key_of, public_id_of
from judge.infra import clock
from judge.infra.live_updates import announce
from problems.models import Problem

MAX_LENGTH = timedelta(days=366)
YEARS = range(2000, 3000)


class Rule(models.TextChoices):
    ICPC = "icpc", "ICPC"
    IOI = "ioi", "IOI"


class Timing(models.TextChoices):
    """When a solution was sent: while the contest ran, in a virtual run, or afterwards."""

    LIVE = "live"
    VIRTUAL = "virtual"
    AFTER = "after"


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
    # How many may form a team by invitation. The jury's own teams may be larger.
    team_size = models.PositiveSmallIntegerField(default=1)

    starts_at = models.DateTimeField()
    freeze_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField()
    # When all results were shown. That holds for the freeze that had begun, not for a later one.
    thawed_at = models.DateTimeField(null=True)
    # Each [beginning, end] of a pause, as ISO text, in order. See judge/contests/pauses.py.
    pauses = models.JSONField(default=list)
    # Each [entrant's key, problem id] whose frozen attempts have been shown, in that order.
    revealed = models.JSONField(default=list)

    # These only go up, so that one small query tells live pages what is new.
    board_version = models.PositiveIntegerField(default=0)
    # Like board_version, but frozen verdicts leave it alone: their timing would hint at the result.
    public_version = models.PositiveIntegerField(default=0)
    news_version = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("contests:contest", args=[self.slug])

    @property
    def length(self) -> timedelta:
        return self.time_at(self.ends_at)

    @property
    def pauses_s(self) -> list[tuple[float, float]]:
        """The pauses in seconds since the start, without what a later change has left outside."""

        def since_start(moment: str) -> float:
            inside = min(max(datetime.fromisoformat(moment), self.starts_at), self.ends_at)
            return (inside - self.starts_at).total_seconds()

        return [(since_start(begin), since_start(end)) for begin, end in self.pauses]

    def time_at(self, moment: datetime) -> timedelta:
        """How long the contest's clock had run at this moment."""
        real_s = (moment - self.starts_at).total_seconds()
        return timedelta(seconds=pauses.without(self.pauses_s, real_s))

    def moment_at(self, time: timedelta) -> datetime:
        real_s = pauses.including(self.pauses_s, time.total_seconds())
        return self.starts_at + timedelta(seconds=real_s)

    @property
    def is_paused(self) -> bool:
        now = clock.now()
        return self.phase is Phase.RUNNING and any(
            datetime.fromisoformat(begin) <= now < datetime.fromisoformat(end)
            for begin, end in self.pauses
        )

    @property
    def phase(self) -> Phase:
        return phase_at(clock.now(), self.starts_at, self.ends_at)

    @property
    def is_thawed(self) -> bool:
        return bool(self.thawed_at and self.freeze_at and self.freeze_at <= self.thawed_at)

    @property
    def is_frozen(self) -> bool:
        return self.freezes(min(clock.now(), self.ends_at - timedelta.resolution))

    def freezes(self, sent_at: datetime) -> bool:
        """Whether the result of what was sent then is still a secret."""
        if self.freeze_at is None or self.is_thawed:
            return False
        return self.freeze_at <= sent_at < self.ends_at

    def check_times(self) -> None:
        for name in ("starts_at", "freeze_at", "ends_at"):
            if (moment := getattr(self, name)) and moment.year not in YEARS:
                raise ValidationError({name: f"The year must be from {YEARS[0]} to {YEARS[-1]}."})
        if self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": "The end must come after the start."})
        if self.length > MAX_LENGTH:
            raise ValidationError(
                {"ends_at": f"A contest may last {MAX_LENGTH.days} days at most."}
            )
        if self.freeze_at and not self.starts_at <= self.freeze_at <= self.ends_at:
            raise ValidationError(
                {"freeze_at": "The freeze must lie between the start and the end."}
            )

    def field(self) -> "models.QuerySet[Participant]":
        """The participants on the scoreboard, which leaves out those who came after the end.

        If the contest is opened again, they count as in time for it.
        """
        in_time = models.Q(late_since__lt=self.ends_at) & ~models.Q(
            virtual_start__gte=self.starts_at
        )
        return self.participants.filter(models.Q(late_since=None) | in_time)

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
    # The contest was saved as over without ever running with it, so it does not reveal the problem.
    is_held_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["contest", "problem"], name="one_entry")]

    def __str__(self) -> str:
        return f"problem {self.label} of contest {self.contest_id}"

    @property
    def label(self) -> str:
        return ascii_uppercase[self.position]


class Participant(Entrant):
    """A person in a contest. While they are in a team, its fields count in place of their own."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="participants")
    team = models.ForeignKey(Team, models.CASCADE, null=True, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # For someone who takes part after the end, on a clock of their own.
    virtual_start = models.DateTimeField(null=True)
    virtual_end = models.DateTimeField(null=True)
    # For someone who came after the end.
    late_since = models.DateTimeField(null=True)
    # The time of the latest message that they have read.
    read_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "contest"], name="one_participant")]

    def __str__(self) -> str:
        return f"user {self.user_id} in contest {self.contest_id}"

    @property
    def entrant(self) -> "Team | Participant":
        """For whom their work counts. A virtual run is always one person's."""
        return self.team if self.team and not self.is_virtual else self

    @property
    def key(self) -> int:
        return key_of(self.user_id, None if self.is_virtual else self.team_id)

    @property
    def public_id(self) -> str:
        return public_id_of(self.pk, is_team=False)

    @property
    def is_virtual(self) -> bool:
        """Whether they take part virtually.

        That lapses if the contest's start is moved to after their run's: it is then a new contest.
        """
        return bool(self.virtual_start and self.contest.starts_at <= self.virtual_start)

    @property
    def starts_at(self) -> datetime:
        return (self.virtual_start if self.is_virtual else None) or self.contest.starts_at

    @property
    def ends_at(self) -> datetime:
        return (self.virtual_end if self.is_virtual else None) or self.contest.ends_at

    @property
    def phase(self) -> Phase:
        return phase_at(clock.now(), self.starts_at, self.ends_at)

    @property
    def timing(self) -> Timing:
        """The timing of what they submit while their clock runs."""
        return Timing.VIRTUAL if self.is_virtual else Timing.LIVE


class Withdrawal(models.Model):
    """A problem that was taken out of a contest while this participant could see it."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="withdrawals")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"problem {self.problem_id} of participant {self.participant_id}"


class Message(models.Model):
    """A question with its answer, or, with no asker, an announcement."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="messages")
    asker = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="+")
    problem = models.ForeignKey(Problem, models.PROTECT, null=True, related_name="+")
    question = models.TextField(blank=True)
    answer = models.TextField(blank=True)
    is_for_all = models.BooleanField(default=False)
    updated_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"message {self.pk}"


class LogLine(models.Model):
    """Something that the jury did. Undoing it adds a line, and removes none."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="log")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text
