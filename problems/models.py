from typing import Self

from django.db import models
from django.urls import reverse

from problems.immutable import FrozenWhenPublished

DIGEST_LENGTH = 64


class ProblemQuerySet(models.QuerySet["Problem"]):
    def published(self) -> Self:
        return self.filter(current__isnull=False).select_related("current")


class Problem(models.Model):
    slug = models.SlugField(max_length=100, unique=True)
    # What people see and submit to. None while the problem is unpublished.
    current = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ProblemQuerySet.as_manager()

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("problem", args=[self.slug])

    @property
    def revision(self) -> "Revision":
        assert self.current, "only a published problem has a revision to show"
        return self.current


class Revision(FrozenWhenPublished):
    published_at_path = "published_at"

    problem = models.ForeignKey(Problem, models.PROTECT, related_name="revisions")
    number = models.PositiveIntegerField()
    published_at = models.DateTimeField(null=True)
    # Of the package that it was made from, so that an unchanged one is not built again.
    fingerprint = models.CharField(max_length=DIGEST_LENGTH, blank=True)

    title = models.CharField(max_length=200)
    statement = models.TextField(blank=True)
    editorial = models.TextField(blank=True)
    hints = models.JSONField(default=list)
    rating = models.PositiveIntegerField(null=True)
    source = models.TextField(blank=True)
    licence = models.CharField(max_length=100, blank=True)

    time_limit_ms = models.PositiveIntegerField()
    memory_limit_mib = models.PositiveIntegerField()
    output_limit_mib = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["problem", "number"], name="one_revision_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.title}, revision {self.number}"

    def refuse_if_published(self) -> None:
        Revision.objects.filter(pk=self.pk).refuse_if_published()

    @property
    def time_limit_s(self) -> float:
        return self.time_limit_ms / 1000


class RevisionPart(FrozenWhenPublished):
    revision_id: int

    class Meta:
        abstract = True

    def refuse_if_published(self) -> None:
        Revision.objects.filter(pk=self.revision_id).refuse_if_published()
        if self.pk:
            type(self).objects.filter(pk=self.pk).refuse_if_published()


class Tag(RevisionPart):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="tags")
    name = models.CharField(max_length=100, db_index=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["revision", "name"], name="one_tag_per_name")
        ]

    def __str__(self) -> str:
        return self.name


class TestCase(RevisionPart):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="tests")
    # From 1, in the order of judging. Samples come first.
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=500)
    is_sample = models.BooleanField()
    # Keys into the file store.
    input_digest = models.CharField(max_length=DIGEST_LENGTH)
    answer_digest = models.CharField(max_length=DIGEST_LENGTH)
    checker_flags = models.JSONField(default=list)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["revision", "position"], name="one_test_per_position")
        ]

    def __str__(self) -> str:
        return self.name


class Solver(RevisionPart):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="solvers")
    name = models.CharField(max_length=500)
    # What should become of it, as the name of an ICPC submissions folder.
    label = models.CharField(max_length=100)
    is_reference = models.BooleanField()
    language = models.CharField(max_length=20)
    source = models.TextField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Picture(RevisionPart):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="pictures")
    # "statement/NAME", or "solution/NAME" for the editorial's.
    name = models.CharField(max_length=500)
    digest = models.CharField(max_length=DIGEST_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["revision", "name"], name="one_picture_per_name")
        ]

    def __str__(self) -> str:
        return self.name
