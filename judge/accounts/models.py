import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models


def fold(name: str) -> str:
    """Names that differ only in case or in the form of their letters are the same name."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class Users(UserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        return self.filter(folded_name=fold(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    # A column, because databases fold case differently, and SQLite only for ASCII.
    folded_name = models.TextField(unique=True, editable=False)

    objects: ClassVar[Users] = Users()

    def save(self, *args: Any, **options: Any) -> None:
        self.folded_name = fold(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "folded_name"]
        super().save(*args, **options)

    @property
    def is_admin(self) -> bool:
        return self.is_superuser

    def make_admin(self) -> None:
        self.is_superuser = self.is_staff = True
        self.save(update_fields=["is_superuser", "is_staff"])


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"API token {self.pk}"


class SetupLink(models.Model):
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"set-up link {self.pk}"
