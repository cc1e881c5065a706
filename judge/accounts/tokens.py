"""Issues and looks up API tokens and the secrets in links. Only their hashes are stored."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet

from judge.accounts.models import ApiToken, Invitation, SetupLink, SignInLink, User, fold
from judge.infra import clock

SIGN_IN_LINK_LIFE = timedelta(days=30)
RESET_LINK_LIFE = timedelta(days=3)
INVITATION_LIFE = timedelta(days=14)
# No letter that looks like another, as these are read off paper or a wall.
READABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def readable_secret(length: int) -> str:
    return "".join(secrets.choice(READABLE) for _ in range(length))


def as_issued(typed: str) -> str:
    """Turns a readable secret as someone typed it back into lower case, without separators."""
    return "".join(each for each in typed.lower() if each.isalnum())


def issue_api_token(user: User, name: str = "") -> str:
    # The prefix lets secret scanners find it, and keeps it from starting like a flag.
    token = f"cairn_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=digest_of(token))
    return token


def user_of_api_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest_of(token), is_active=True).first()


def user_with_token(username: str, token: str) -> User | None:
    user = user_of_api_token(token.strip())
    return user if user and user.folded_name == fold(username.strip()) else None


def user_of_header(authorization: str) -> User | None:
    scheme, _, token = authorization.partition(" ")
    return user_of_api_token(token.strip()) if scheme.lower() == "bearer" else None


def issue_sign_in_token(user: User, life: timedelta = SIGN_IN_LINK_LIFE) -> str:
    """Makes the token of a link for choosing a password. It replaces the user's earlier one."""
    token = readable_secret(16)
    fresh = {"digest": digest_of(token), "expires_at": clock.now() + life}
    SignInLink.objects.update_or_create(user=user, defaults=fresh)
    return in_groups(token)


def in_groups(token: str) -> str:
    return "-".join(token[at : at + 4] for at in range(0, len(token), 4))


def sign_in_links_for(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(
        digest=digest_of(as_issued(token)), expires_at__gt=clock.now(), user__is_active=True
    )


def issue_invitation(user: User, note: str, uses: int) -> str:
    token, until = readable_secret(16), clock.now() + INVITATION_LIFE
    user.invitations.create(note=note, digest=digest_of(token), uses_left=uses, expires_at=until)
    return token


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(
        uses_left__gt=0, expires_at__gt=clock.now(), created_by__is_active=True
    )


def admin_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def issue_setup_token() -> str | None:
    """Makes the token of the link that creates the first admin, or None if there is an admin.

    Any earlier link stops working.
    """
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
