"""Registered LMSs, their people and courses, and the marks that they have been sent."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from judge.classes.models import Assignment, Classroom, Enrolment

URL_CHARACTERS = 1000


class Platform(models.Model):
    name = models.CharField(max_length=100, help_text="What people here call it, such as Moodle.")
    issuer = models.CharField(max_length=255, help_text="Also called the platform ID.")
    client_id = models.CharField("client ID", max_length=255)
    deployments = models.TextField("deployment IDs", help_text="One on each line.")
    login_url = models.CharField("authentication request URL", max_length=URL_CHARACTERS)
    token_url = models.CharField("access token URL", max_length=URL_CHARACTERS)
    keys_url = models.CharField("public keyset URL", max_length=URL_CHARACTERS)
    audience = models.CharField(
        "OAuth2 audience", max_length=URL_CHARACTERS, blank=True, help_text="Only if it gives one."
    )
    makes_teachers = models.BooleanField(
        default=False, help_text="Whoever is an instructor there becomes a teacher here."
    )
    is_active = models.BooleanField("active", default=True)

    class Meta:
        verbose_name = "LMS"
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform")]

    def __str__(self) -> str:
        return self.name


class SigningKey(models.Model):
    """The site's one RSA key. It is in the database so that every host and backup has it."""

    private_pem = models.TextField()
    public_pem = models.TextField()

    def __str__(self) -> str:
        return "the site's key for LTI"


class Launch(models.Model):
    """A launch that was found to be genuine. Its row is what keeps it from being used twice."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="launches")
    nonce = models.CharField(max_length=100, unique=True)
    claims = models.JSONField()
    # Of the secret in the cookie of the browser that it arrived in.
    digest = models.CharField(max_length=64)
    # It signs its person in only once, or Back would undo signing out on a shared computer.
    has_signed_in = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"launch {self.pk}"


class Identity(models.Model):
    """Says whose account someone in an LMS has. Nothing else does: not their name, nor an email."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="identities")
    subject = models.CharField(max_length=255)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["platform", "subject"], name="one_identity"),
            models.UniqueConstraint(fields=["platform", "user"], name="one_identity_a_user"),
        ]

    def __str__(self) -> str:
        return f"identity of user {self.user_id}"


class Course(models.Model):
    """A course in an LMS that is connected to a class."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses")
    deployment = models.CharField(max_length=255)
    context_id = models.CharField(max_length=255)
    title = models.CharField(max_length=200)
    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="course")
    # The addresses of its services, each empty unless the LMS offers it.
    members_url = models.TextField(blank=True)
    columns_url = models.TextField(blank=True)
    scopes = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment", "context_id"], name="one_course"
            )
        ]

    def __str__(self) -> str:
        return self.title


class Column(models.Model):
    """An assignment's column in a course's gradebook. LTI calls it a line item."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="columns")
    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="column")
    # Empty until it has been launched from, found or made.
    url = models.TextField(blank=True)
    # How often sending has failed in a row, why, and when it is tried again.
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    retry_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"column of assignment {self.assignment_id}"


class Delivery(models.Model):
    """The mark that the LMS has for a student, and what stands in the way of a newer one."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="deliveries")
    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="+")
    points = models.FloatField(null=True)
    worth = models.PositiveIntegerField(null=True)
    error = models.TextField(blank=True)
    tried_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["column", "enrolment"], name="one_delivery")]

    def __str__(self) -> str:
        return f"delivery {self.pk}"
