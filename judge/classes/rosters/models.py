"""What rosters leave behind: the accounts that they made, and invitations to a class."""

from django.conf import settings
from django.db import models

from judge.classes.models import Classroom


class Listing(models.Model):
    """What a roster said of someone, by which a later one recognises them."""

    name = models.CharField(max_length=200)
    email = models.CharField(max_length=254, blank=True)
    student_number = models.CharField(max_length=100, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


class RosterAccount(Listing):
    """An account that a teacher's roster made. Unlike an enrolment, it outlasts the class."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")


class ClassInvitation(Listing):
    """Asks the owner of an account into a class. Until they accept, the teacher sees none of it."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="invitations")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # As the roster gave it, if it did.
    username = models.CharField(max_length=150, blank=True)
    section = models.CharField(max_length=100, blank=True)
    is_declined = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "classroom"], name="one_invitation")]
