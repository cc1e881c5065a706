"""The database's problems, their revisions and the parts of each, and tracks."""

import dataclasses
import secrets
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from grader.checking.protocols import Protocol
from grader.exercises.inside.rules import words_for
from grader.kinds import FUNCTION, KINDS, PROGRAM
from grader.kinds.base import Kind
from grader.languages.catalog import LANGUAGES
from grader.tasks import TOOL_LIMITS, Group, Limits, Program, Prompts, Rule
from problems.definition import DATA_FILES, CheckerKind, Translation
from problems.immutable import FrozenWhenPublished

DIGEST_LENGTH = 64


def new_key() -> str:
    return secrets.token_hex(6)


def usual_checker_limits() -> dict[str, int]:
    return dataclasses.asdict(TOOL_LIMITS)


class ProblemQuerySet(models.QuerySet["Problem"]):
    def published(self) -> Self:
        shown = self.filter(current__isnull=False, is_hidden=False, is_archived=False)
        return shown.select_related("current")


class Problem(models.Model):
    slug = models.SlugField(max_length=100, unique=True)
    # What people see and submit to. None until the first revision is published.
    current = models.ForeignKey("Revision", models.PROTECT, null=True, related_name="+")
    is_hidden = models.BooleanField(
        "hidden",
        db_column="is_unpublished",
        default=False,
        help_text="Only contests and assignments that have it will show it.",
    )
    # An archived problem is in no list, track or picker. Those who have had to do with it can still
    # open it.
    is_archived = models.BooleanField(default=False)
    authors = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="problems")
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


class DeletedBundled(models.Model):
    """A bundled problem that was deleted here, and that must not be built again."""

    slug = models.SlugField(max_length=100, unique=True)

    def __str__(self) -> str:
        return self.slug


class Origin(models.TextChoices):
    WORKBENCH = "workbench"
    PACKAGE = "package"
    BUNDLED = "bundled"


class Revision(FrozenWhenPublished):
    published_at_path = "published_at"

    problem = models.ForeignKey(Problem, models.PROTECT, related_name="revisions")
    # These are None for the draft, of which a problem has at most one. A preview's number is 0.
    number = models.PositiveIntegerField(null=True)
    published_at = models.DateTimeField(null=True)
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # The fingerprint of the package that it was made from, so an unchanged one is not built again.
    fingerprint = models.CharField(max_length=100, blank=True)
    # Where its content first came from. Editing does not change that.
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.WORKBENCH)

    # The checker flags for new tests. Each test keeps its own, as in a package.
    checker_flags = models.JSONField(default=list)

    # The rest are the stored fields of Definition, which says what each means.
    title = models.CharField(max_length=200)
    # These two come before the long texts, or SQLite would have to read past those to sort by them.
    rating = models.PositiveIntegerField(null=True)
    source = models.TextField(blank=True)
    statement = models.TextField(blank=True)
    language = models.CharField(max_length=20, default="en")
    translations = models.JSONField(default=list)
    editorial = models.TextField(blank=True)
    hints = models.JSONField(default=list)
    hides_tests = models.BooleanField(default=False)
    hides_explanations = models.BooleanField(default=False)
    author = models.TextField(blank=True)
    source_url = models.TextField(blank=True)
    licence = models.CharField(max_length=100, blank=True)
    rights_owner = models.TextField(blank=True)
    uuid = models.CharField(max_length=36, blank=True)
    time_limit_ms = models.PositiveIntegerField()
    memory_limit_mib = models.PositiveIntegerField()
    output_limit_mib = models.PositiveIntegerField()
    kind_key = models.CharField(max_length=20, default=PROGRAM.key)
    module = models.CharField(max_length=100, default="solution")
    given = models.TextField(blank=True)
    judges_printed = models.BooleanField(default=False)
    starter = models.TextField(blank=True)
    must_use = models.JSONField(default=list)
    must_not_use = models.JSONField(default=list)
    prompts = models.CharField(max_length=10, default=Prompts.OUTPUT.value)
    input_file = models.CharField(max_length=100, blank=True)
    output_file = models.CharField(max_length=100, blank=True)
    must_write = models.JSONField(default=list)
    may_write = models.BooleanField(default=False)
    libraries = models.JSONField(null=True)
    credits_each_test = models.BooleanField(default=False)
    checker_kind = models.CharField(max_length=20, default=CheckerKind.TOKENS.value)
    is_unbuffered = models.BooleanField(default=False)
    checker_limits = models.JSONField(default=usual_checker_limits)
    source_limit_kib = models.PositiveIntegerField(null=True)
    groups = models.JSONField(default=list)
    total_flags = models.JSONField(default=list)
    solution_languages = models.JSONField(default=list)
    doubts = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["problem", "number"], name="one_revision_per_number"),
            models.UniqueConstraint(
                fields=["problem"], condition=models.Q(published_at=None), name="one_draft"
            ),
        ]

    def __str__(self) -> str:
        if self.is_preview:
            return "the preview"
        return f"revision {self.number}" if self.number else "the draft"

    @property
    def is_preview(self) -> bool:
        """Whether it stands for a bundled problem that is yet to be built. It has only samples."""
        return self.number == 0

    def refuse_if_published(self) -> None:
        Revision.objects.filter(pk=self.pk).refuse_if_published()

    @property
    def is_draft(self) -> bool:
        return self.published_at is None

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_key]

    @property
    def is_function(self) -> bool:
        return self.kind is FUNCTION

    @property
    def is_dialogue(self) -> bool:
        return self.prompts == Prompts.ECHO

    @property
    def data_files(self) -> models.QuerySet["Asset"]:
        return self.assets.filter(name__startswith=DATA_FILES).order_by("name")

    @property
    def rules(self) -> list[str]:
        """Its rules on the code, in words."""
        wanted = [f"must use {words_for(each)}" for each in self.must_use]
        return wanted + [f"must not use {words_for(each)}" for each in self.must_not_use]

    def can_trace(self, language: str) -> bool:
        return LANGUAGES[language].is_python and self.kind.reads_input

    @property
    def scored_groups(self) -> tuple[Group, ...]:
        return tuple(
            Group(
                group["name"],
                group["points"],
                Rule(group.get("rule", Rule.ALL)),
                tuple(group.get("requires", ())),
                group.get("goes_on", False),
                tuple(group.get("grader_flags", ())),
            )
            for group in self.groups
        )

    @property
    def statements(self) -> list[Translation]:
        """The title and statement in every language, the revision's main language first."""
        own = Translation(self.language, self.title, self.statement)
        return [own, *(Translation(**each) for each in self.translations)]

    def allows(self, language: str) -> bool:
        needs_python = self.is_function or self.must_use or self.must_not_use or self.is_dialogue
        if needs_python and not LANGUAGES[language].is_python:
            return False
        return not self.solution_languages or language in self.solution_languages

    @property
    def time_limit_s(self) -> float:
        return self.time_limit_ms / 1000

    def own_limits_of(self, language: str) -> str:
        """The limits in this language, in words, or "" if they are the problem's own."""
        stated = Limits(self.time_limit_ms, self.memory_limit_mib)
        return LANGUAGES[language].allowance.in_words(stated)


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
    # The same in every revision that has this test.
    key = models.CharField(max_length=16, default=new_key)
    name = models.CharField(max_length=500, blank=True)
    is_sample = models.BooleanField(default=False)
    group = models.CharField(max_length=100, blank=True)
    # Keys into the file store.
    input_digest = models.CharField(max_length=DIGEST_LENGTH)
    # In a draft, empty until the reference has made it.
    answer_digest = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    is_answer_typed = models.BooleanField(default=False)
    # Its own data files: the digest of each, by its name.
    files = models.JSONField(default=dict)
    checker_flags = models.JSONField(default=list)
    # A list for every validator, or a map from each one's name to its list.
    validator_flags = models.JSONField(default=list)
    # What passing it is worth, if not what its group's rule implies.
    points = models.FloatField(null=True)
    # {"input", "answer"}: what the statement shows of a sample in place of either file.
    shown = models.JSONField(default=dict)

    # A stamp of what a worker saw when it last inspected this test of a draft, and what was wrong.
    inspected_as = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    trouble = models.TextField(blank=True)
    # The digest of the reference's output, if that does not agree with a typed answer.
    rival_digest = models.CharField(max_length=DIGEST_LENGTH, blank=True)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["revision", "position"], name="one_test_per_position")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def given(self) -> tuple[str, frozenset[tuple[str, str]]]:
        """What a solution is given. Two tests that share it have the same right answers."""
        return self.input_digest, frozenset(self.files.items())


class ProgramPart(RevisionPart):
    language = models.CharField(max_length=20)
    source = models.TextField()
    # Headers and modules beside it: [[path, text]].
    files = models.JSONField(default=list)

    class Meta:
        abstract = True

    @property
    def program(self) -> Program:
        return Program(self.language, self.source, tuple(map(tuple, self.files)))


class Solver(ProgramPart):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="solvers")
    name = models.CharField(max_length=500)
    # The result that is expected of it, as an ICPC submissions folder such as "wrong_answer".
    label = models.CharField(max_length=100)
    is_reference = models.BooleanField()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Tool(ProgramPart):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="tools")
    role = models.CharField(max_length=20)
    name = models.CharField(max_length=500)
    protocol = models.CharField(max_length=20, default=Protocol.ICPC.value)

    class Meta:
        ordering = ["role", "name"]

    def __str__(self) -> str:
        return self.name


class Asset(RevisionPart):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="assets")
    # "statement/NAME", "attachments/NAME", "data_files/NAME", or the editorial's "solution/NAME".
    name = models.CharField(max_length=500)
    digest = models.CharField(max_length=DIGEST_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["revision", "name"], name="one_asset_per_name")
        ]

    def __str__(self) -> str:
        return self.name


class Track(models.Model):
    slug = models.SlugField(max_length=100, unique=True)
    title = models.CharField(max_length=100)
    description = models.CharField(max_length=500, blank=True)
    position = models.PositiveSmallIntegerField(default=100)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("track", args=[self.slug])


class TrackItem(models.Model):
    track = models.ForeignKey(Track, models.CASCADE, related_name="items")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="+")
    position = models.PositiveIntegerField()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["track", "problem"], name="once_in_a_track")]

    def __str__(self) -> str:
        return f"problem {self.problem_id} in track {self.track_id}"
