"""Secrets that are shown once. Only their hashes are stored."""

import hashlib
import secrets

from django.db.models import QuerySet

from judge.accounts.models import ApiToken, SetupLink, User


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue_api_token(user: User) -> str:
    # The prefix lets secret scanners find it, and keeps it from starting like a flag.
    token = f"cairn_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, digest=digest_of(token))
    return token


def user_of_api_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest_of(token), is_active=True).first()


def admin_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def issue_setup_token() -> str | None:
    """Replaces any earlier one. None once the site has an admin."""
    SetupLink.objects.all().delete()
    if admin_exists():
        return None
    token = secrets.token_hex(16)
    SetupLink.objects.create(digest=digest_of(token))
    return token


def setup_links_for(token: str) -> QuerySet[SetupLink]:
    if admin_exists():
        return SetupLink.objects.none()
    return SetupLink.objects.filter(digest=digest_of(token))
