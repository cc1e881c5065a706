"""Users, their API tokens, and the links for signing in, signing up and making the first admin."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models

from problems.models import Problem


def fold(name: str) -> str:
    """The form in which names are compared, which ignores case and Unicode variants of a letter."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class Users(UserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        return self.filter(folded_name=fold(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    # A column, because databases fold case differently, and SQLite only for ASCII.
    folded_name = models.TextField(unique=True, editable=False)

    is_author = models.BooleanField(
        "author", default=False, help_text="May make problems, and edit those that list them."
    )
    is_teacher = models.BooleanField(
        "teacher", default=False, help_text="May run classes and contests."
    )

    # judge/access/people.py decides who sees a private account.
    is_private = models.BooleanField(
        "private", default=False, help_text="Seen only by their classes and by admins."
    )
    # Hides a problem's tags until the user has solved it, as a tag can give the solution away.
    hides_tags = models.BooleanField(default=False)
    # True at least for as long as they sit an exam. It spares others a query on each request.
    may_be_sitting = models.BooleanField(default=False, editable=False)

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **options: Any) -> None:
        self.folded_name = fold(self.username)
        self.is_staff = self.is_superuser
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "folded_name"]
        super().save(*args, **options)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": "A user with that username already exists."})

    @property
    def may_author(self) -> bool:
        return self.may_list_problems or self.is_teacher

    @property
    def may_list_problems(self) -> bool:
        """Whether their problems may be public. Those of a teacher who is no author stay hidden."""
        return self.is_author or self.is_admin

    @property
    def may_host(self) -> bool:
        return self.is_teacher or self.is_admin

    def problems_to_edit(self) -> models.QuerySet[Problem]:
        if self.is_admin:
            return Problem.objects.all()
        if self.is_author:
            return self.problems.all()
        return self.problems.filter(is_hidden=True) if self.is_teacher else Problem.objects.none()

    @property
    def is_admin(self) -> bool:
        return self.is_superuser

    def make_admin(self) -> None:
        self.is_superuser = True
        self.save(update_fields=["is_superuser", "is_staff"])


def private_user(username: str) -> User:
    """An unsaved account that is made for someone, who has no password yet."""
    user = User(username=username, folded_name=fold(username), is_private=True)
    user.set_unusable_password()
    return user


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=100, blank=True)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"API token {self.pk}"


class SignInLink(models.Model):
    """Lets someone choose a password, for an account that was made for them or that they lost."""

    user = models.OneToOneField(User, models.CASCADE, related_name="sign_in_link")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"sign-in link {self.pk}"


class Invitation(models.Model):
    created_by = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    note = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    uses_left = models.PositiveIntegerField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation {self.pk}"


class SetupLink(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"set-up link {self.pk}"


class RateCount(models.Model):
    """The table of Django's database cache, which holds the counts behind the limits on sign-in."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key
