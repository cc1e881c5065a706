"""Jobs and workers, the progress of analyses and imports, and alerts about damaged files."""

from collections import Counter
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Now
from django.urls import reverse
from django.utils import timezone

from judge.classes.models import Assignment
from judge.submissions.models import Judging, Submission
from problems.models import Problem

# A worker that has been silent for this long is taken for dead, and its job is given to another.
LEASE = timedelta(seconds=10)


class AnalysisKind(models.TextChoices):
    GENERATE = "generate"
    VERIFY = "verify"
    STRENGTH = "strength"


class Priority(models.IntegerChoices):
    """How urgent a job is. The lowest value goes first."""

    CONTEST = 10
    PRACTICE = 20
    TRACING = 22
    # An author is watching the page.
    AUTHORING = 25
    EXPLAINING = 27
    # A share of a long submission's tests, for a worker that would otherwise be idle.
    HELPING = 28
    BACKGROUND = 30
    REJUDGE = 35
    CLEANING = 40


class Job(models.Model):
    """Work that is yet to be done. Finishing a job deletes it, along with writing its result."""

    # The key of its JobKind.
    kind = models.CharField(max_length=20)
    priority = models.PositiveSmallIntegerField(choices=Priority)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # Within a priority, jobs go by turn. See queue/shares.py.
    turn = models.BigIntegerField(default=0)
    judging = models.ForeignKey(Judging, models.CASCADE, null=True, related_name="jobs")
    # The names of the judging's tests that its holder is running.
    tests = models.JSONField(default=list)
    # What any other kind of job is about. Only its JobKind reads this.
    subject = models.CharField(max_length=200, blank=True)
    # The language that a worker needs for it, if any.
    language = models.CharField(max_length=20, blank=True)
    # The modules of the libraries that a worker has found it to need, with spaces between.
    modules = models.TextField(blank=True)
    created_at = models.DateTimeField(db_default=Now())

    # Empty while the job waits. Only the holder of the token may write the job's result.
    token = models.CharField(max_length=32, blank=True)
    # While it waits, when it may be claimed; while it is held, when the lease ends.
    due_at = models.DateTimeField(db_default=Now())
    claims = models.PositiveIntegerField(default=0)
    # The claims since it last got anywhere.
    attempts = models.PositiveSmallIntegerField(default=0)
    last_error = models.TextField(blank=True)
    # For how long a long job has had workers since it was given its turn.
    held_s = models.FloatField(default=0)
    # For a submission's page, while something other than its tests is being done for it.
    doing = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["priority", "turn", "id"])]

    def __str__(self) -> str:
        if self.judging:
            return f"submission {self.judging.submission_id}"
        return f"{self.kind.replace('_', ' ')} {self.subject}"

    @property
    def is_helper(self) -> bool:
        return self.priority == Priority.HELPING


class Slice(models.Model):
    """The results of tests that a worker ran in one go. They are kept until the judging is done."""

    judging = models.ForeignKey(Judging, models.CASCADE, related_name="slices")
    # The fields of a slices.Finding for each test.
    findings = models.JSONField()
    seconds = models.FloatField()

    def __str__(self) -> str:
        return f"a slice of judging {self.judging_id}"


class Checkpoint(models.Model):
    """What the steps in one slice of a long job gave. See long_jobs/."""

    # No foreign key, which would cost every job's deletion two more statements.
    job_id = models.BigIntegerField(db_index=True)
    # Each step's CPU seconds and wall seconds, by its key.
    costs = models.JSONField(default=dict)
    # Of its zip, in bytes.
    size = models.BigIntegerField(default=0)
    # A zip of the results, or else its name in the file store.
    archive = models.BinaryField(default=b"")
    file = models.CharField(max_length=100, blank=True)

    def __str__(self) -> str:
        return f"a checkpoint of job {self.job_id}"


class Usage(models.Model):
    """How much of the workers someone has used lately, as the turn before which they get none."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="usage"
    )
    turn = models.BigIntegerField()

    def __str__(self) -> str:
        return f"usage of user {self.pk}"


class Analysis(models.Model):
    """The latest job of its kind on a problem's draft: how far it is, and then what it found."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="analyses")
    kind = models.CharField(max_length=20, choices=AnalysisKind)
    request = models.JSONField(default=dict)
    # The grading stamp of what was analysed. If the draft's is another, the result is out of date.
    stamp = models.CharField(max_length=64, blank=True)
    is_done = models.BooleanField(default=False)
    doing = models.TextField(default="Waiting for a worker")
    percent = models.PositiveSmallIntegerField(default=0)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["problem", "kind"], name="one_analysis")]

    def __str__(self) -> str:
        return f"{self.kind} {self.problem}"


class Import(models.Model):
    """Packages that were uploaded together: how far importing is, and its report."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="imports")
    # [[name, digest in the file store]]
    uploads = models.JSONField()
    publishes = models.BooleanField()
    # An importer.IfTaken by a package's place, or under "" for every package.
    if_taken = models.JSONField(default=dict)
    created_at = models.DateTimeField(db_default=Now())
    is_done = models.BooleanField(default=False)
    doing = models.TextField(default="Waiting for a worker")
    percent = models.PositiveSmallIntegerField(default=0)
    # The fields of an importer.PackageReport for each package so far.
    entries = models.JSONField(default=list)
    # How many of the uploads are dealt with, and which package has claimed each address.
    uploads_done = models.PositiveIntegerField(default=0)
    claimed = models.JSONField(default=dict)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        more = len(self.uploads) - 1
        return f"{self.uploads[0][0]}{f' and {more} more' if more else ''}"

    def get_absolute_url(self) -> str:
        return reverse("workbench:import", args=[self.pk])

    @property
    def counts(self) -> list[tuple[str, int]]:
        return Counter(entry["status"] for entry in self.entries).most_common()


class Similarity(models.Model):
    """The latest comparison of a class's or a contest's solutions to one problem."""

    # The address of the page that shows it.
    page = models.CharField(max_length=200)
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="+")
    revision_number = models.PositiveIntegerField()
    submission_ids = models.JSONField()
    created_at = models.DateTimeField(db_default=Now())
    is_done = models.BooleanField(default=False)
    doing = models.TextField(default="Waiting for a worker")
    percent = models.PositiveSmallIntegerField(default=0)
    # The closest, each as two submissions' ids and a percentage.
    pairs = models.JSONField(default=list)
    pair_count = models.PositiveIntegerField(default=0)
    compared_count = models.PositiveIntegerField(default=0)
    has_failed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "problem"], name="one_similarity")]

    def __str__(self) -> str:
        return f"similarity on {self.page}"


class Grouping(models.Model):
    """The latest sorting of a class's failing solutions to one problem by their mistakes."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="groupings")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="+")
    # Whether it has those who have solved the problem since.
    has_solvers = models.BooleanField(default=False)
    revision_number = models.PositiveIntegerField()
    submission_ids = models.JSONField()
    created_at = models.DateTimeField(default=timezone.now)
    is_done = models.BooleanField(default=False)
    doing = models.TextField(default="Waiting for a worker")
    percent = models.PositiveSmallIntegerField(default=0)
    # The fields of a jobs.mistakes.Mistake for each group.
    groups = models.JSONField(default=list)
    has_failed = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["assignment", "problem", "has_solvers"], name="one_grouping"
            )
        ]

    def __str__(self) -> str:
        return f"mistakes in assignment {self.assignment_id}"


class Offer(models.Model):
    """An input on which an accepted solution fails, for the problem's authors to add as a test."""

    problem = models.ForeignKey(Problem, models.CASCADE, related_name="offers")
    submission = models.ForeignKey(Submission, models.SET_NULL, null=True, related_name="+")
    # Of the input, in the file store.
    digest = models.CharField(max_length=64)
    verdict = models.CharField(max_length=3)
    is_declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["problem", "digest"], name="one_offer")]

    def __str__(self) -> str:
        return f"a test for {self.problem}"


class Damage(models.Model):
    """An alert: a stored file was found damaged or missing, and has not been mended since."""

    digest = models.CharField(max_length=64, unique=True)
    # What is said of the file, such as "is missing".
    fault = models.TextField()
    found_at = models.DateTimeField(db_default=Now())

    def __str__(self) -> str:
        return f"the stored file {self.digest[:12]} {self.fault}"


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> Self:
        # One that was last seen in the future has been silent since the clock was set back.
        return self.filter(seen_at__gt=Now() - LEASE, seen_at__lt=Now() + LEASE)


class Worker(models.Model):
    name = models.CharField(max_length=300, unique=True)
    seen_at = models.DateTimeField(db_default=Now())
    layers = models.JSONField(default=list)
    # For each language that passed its self-test, the interpreter or compiler, in words.
    languages = models.JSONField(default=dict)
    # The fields of each Library that its solutions can import, but for the paths.
    libraries = models.JSONField(default=list)

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
