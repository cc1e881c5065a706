"""Submissions and their judgings, contest attempts, rejudges, runs and explanations."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from grader.languages.catalog import LANGUAGES
from grader.results import Ending, Raised
from grader.verdicts import Cause
from judge.contests.models import Contest, Participant, Timing
from judge.contests.models.entrants import Team
from problems.models import Problem, Revision, TestCase


class Submission(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="submissions")
    problem = models.ForeignKey(Problem, models.PROTECT, related_name="submissions")
    # The contest that it was sent from. Its attempts say where it counts.
    contest = models.ForeignKey(Contest, models.PROTECT, null=True, related_name="+")
    language = models.CharField(max_length=20)
    source = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    # Whether others who have solved the problem may read it, for as long as it is accepted.
    is_shared = models.BooleanField(default=False)
    # An assignment gives credit for each test, so judging goes on after a test has failed.
    runs_every_test = models.BooleanField(default=False)
    # It was a draft when the time of an exam ended.
    is_collected = models.BooleanField(default=False)
    # The judging that counts. It is None only inside the transaction that makes the submission.
    current = models.OneToOneField("Judging", models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [
            models.Index(fields=["user", "-id"]),
            models.Index(fields=["user", "problem", "-id"]),
            models.Index(fields=["user", "created_at"]),
            models.Index(fields=["problem"], condition=models.Q(is_shared=True), name="shared"),
        ]

    def __str__(self) -> str:
        return f"submission {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("submission", args=[self.pk])

    @property
    def judging(self) -> "Judging":
        assert self.current
        return self.current

    @property
    def language_name(self) -> str:
        return LANGUAGES[self.language].name


class ContestAttempt(models.Model):
    """A submission in a contest. Its timing stays as it was, even if the contest's times change."""

    contest = models.ForeignKey(Contest, models.PROTECT, related_name="attempts", db_index=False)
    submission = models.ForeignKey(
        Submission, models.CASCADE, related_name="attempts", db_index=False
    )
    timing = models.CharField(max_length=10, choices=Timing)
    # The team that its sender was in. It stays the team's if they leave.
    team = models.ForeignKey(Team, models.PROTECT, null=True, related_name="attempts")
    # The jury's reason for not counting it, or empty.
    ignored_for = models.TextField(blank=True)
    # The contest's board_version when this attempt or its verdict last changed.
    board_version = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["contest", "board_version"], name="attempts_by_version")]
        constraints = [
            models.UniqueConstraint(fields=["submission", "contest"], name="one_attempt")
        ]

    def __str__(self) -> str:
        return f"submission {self.submission_id} in contest {self.contest_id}"


def sent_to(contest: Contest, *timings: Timing) -> models.QuerySet[Submission]:
    """The submissions to a contest that have one of these timings, or with none given, all."""
    return Submission.objects.filter(
        attempts__contest=contest, attempts__timing__in=timings or Timing.values
    )


def attempts_of(participant: Participant) -> models.QuerySet[ContestAttempt]:
    """What they have sent to their contest, and what their team has."""
    own = models.Q(submission__user=participant.user_id)
    shared = models.Q(team=participant.team_id) if participant.team_id else own
    return ContestAttempt.objects.filter(own | shared, contest=participant.contest_id)


class Status(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"


class Rejudge(models.Model):
    """New judgings of many submissions, which count only once the rejudge is applied."""

    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    description = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    applied_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"rejudge {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("workbench:rejudge", args=[self.pk])


class Judging(models.Model):
    submission = models.ForeignKey(Submission, models.CASCADE, related_name="judgings")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="judgings")
    rejudge = models.ForeignKey(Rejudge, models.SET_NULL, null=True, related_name="judgings")
    # For a rejudge's judging: the one that counted before it.
    replaces = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    # Goes up with every change, so that one small query tells live pages what is new.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    verdict = models.CharField(max_length=3, blank=True)
    score = models.FloatField(null=True)
    # What the score would be with credit for each test, if its submission `runs_every_test`.
    credit = models.FloatField(null=True)
    # Accepted, and with all the points.
    is_solved = models.BooleanField(default=False)
    # By the group's name.
    group_scores = models.JSONField(default=dict)
    # The most that any one test took.
    cpu_ms = models.PositiveIntegerField(null=True)
    memory_kib = models.PositiveBigIntegerField(null=True)
    compile_message = models.TextField(blank=True)
    compile_line = models.PositiveIntegerField(default=0)
    # For admins: it may name paths on the worker.
    judge_error = models.TextField(blank=True)
    # About what it and its submission take up, for the quota.
    stored_bytes = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["-id"], condition=models.Q(verdict="JE"), name="errors")]

    def __str__(self) -> str:
        return f"judging {self.pk} of submission {self.submission_id}"


class TestResult(models.Model):
    judging = models.ForeignKey(Judging, models.CASCADE, related_name="results")
    test = models.ForeignKey(TestCase, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=3)
    cpu_ms = models.PositiveIntegerField()
    memory_kib = models.PositiveBigIntegerField()

    cause = models.CharField(max_length=20, blank=True)
    exit_code = models.SmallIntegerField(default=0)
    exception = models.CharField(max_length=40, blank=True)
    exception_line = models.PositiveIntegerField(default=0)
    thread_exception = models.CharField(max_length=40, blank=True)
    thread_exception_line = models.PositiveIntegerField(default=0)
    # The fields of an Evidence, for the first test that failed. It may be of a hidden test.
    evidence = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["judging", "test"], name="one_result_per_test")
        ]

    def __str__(self) -> str:
        return f"{self.verdict} on test {self.test_id}"

    @property
    def ending(self) -> Ending:
        exception = Raised(self.exception, self.exception_line)
        dead_thread = Raised(self.thread_exception, self.thread_exception_line)
        return Ending(
            Cause(self.cause),
            self.exit_code,
            exception if exception.name else None,
            dead_thread if dead_thread.name else None,
        )


class Run(models.Model):
    """A try on the samples or on one's own input. It is kept only for a while."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="runs")
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    language = models.CharField(max_length=20)
    source = models.TextField()
    is_on_samples = models.BooleanField()
    # Its steps on `input` are recorded, and its output is not judged.
    is_traced = models.BooleanField(default=False)
    input = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    version = models.PositiveIntegerField(default=0)

    # It could not be run, through the site's or the problem's fault.
    has_failed = models.BooleanField(default=False)
    compile_message = models.TextField(blank=True)
    compile_line = models.PositiveIntegerField(default=0)
    # The fields of a run_reports.Tried for each test.
    results = models.JSONField(default=list)
    # The texts that were too long to show, by "TEST/PART". Only a user's latest run keeps them.
    downloads = models.JSONField(default=dict)
    trace = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"run {self.pk}"

    def get_absolute_url(self) -> str:
        if self.is_traced:
            return reverse("trace", args=[self.pk])
        return f"{self.revision.problem.get_absolute_url()}?run={self.pk}"


class ExplanationKind(models.TextChoices):
    FAILURE = "failure", "The smallest failing input"
    TIME = "time", "Where the time goes"
    MEMORY = "memory", "How the memory grows"


class Explanation(models.Model):
    judging = models.ForeignKey(Judging, models.CASCADE, related_name="explanations")
    question = models.CharField(max_length=10, choices=ExplanationKind)
    # Whose limit it counts against.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="explanations")
    created_at = models.DateTimeField(default=timezone.now)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    version = models.PositiveIntegerField(default=0)
    doing = models.TextField(blank=True)
    # The fields of an explanation_reports.Answer.
    result = models.JSONField(default=dict)
    # It derives from a test that is no sample, so it may be shown only while that test may.
    is_from_test = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["judging", "question"], name="one_explanation")
        ]

    def __str__(self) -> str:
        return f"explanation {self.pk}"
