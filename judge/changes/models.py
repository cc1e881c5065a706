"""Changes that can be undone, notices of changes, and receipts for forms that were sent."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """The last form that someone sent, so that sending it again does nothing more."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    digest = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now)
    # Empty while the form is being answered.
    sealed_reply = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"receipt of user {self.pk}"


class Change(models.Model):
    """Something that was removed, replaced or exposed, with what it takes to undo that."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="changes")
    # The name of a ChangeKind, and the id of the class, contest or the like that was changed.
    kind = models.CharField(max_length=20)
    subject_id = models.PositiveBigIntegerField()
    summary = models.TextField()
    # The page on which it shows.
    link = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    # A Journal's steps: those of the change itself or, while it is undone, those of undoing it.
    steps = models.JSONField()
    is_undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.summary


class Notice(models.Model):
    """Tells someone of a change that affects them. Every page shows it until they dismiss it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    text = models.TextField()
    link = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    is_dismissed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"notice {self.pk}"
