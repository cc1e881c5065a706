"""Adapts django-allauth's sign-up, sign-in and mail to the site's rules."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.shortcuts import render

from judge.accounts.models import Invitation, User, fold
from judge.accounts.tokens import open_invitations

logger = logging.getLogger(__name__)

INVITATION = "invitation"


def invitations_of(request: HttpRequest) -> QuerySet[Invitation]:
    return open_invitations().filter(digest=request.session.get(INVITATION, ""))


class Delivery(Enum):
    """What has become of a request's mail."""

    NOT_TRIED = auto()
    SENT = auto()
    FAILED = auto()


def delivery_of(request: HttpRequest) -> Delivery:
    return getattr(request, "delivery", Delivery.NOT_TRIED)


@contextmanager
def noting_delivery(request: HttpRequest) -> Iterator[None]:
    try:
        yield
        vars(request)["delivery"] = Delivery.SENT
    except OSError as error:
        vars(request)["delivery"] = Delivery.FAILED
        logger.error("mail could not be sent (EMAIL_URL): %s", error)
        messages.error(request, "The mail could not be sent. Try later, or tell an admin.")


class AccountAdapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "too_many_login_attempts": "There were too many wrong tries. "
        f"Try again in {settings.WRONG_PASSWORDS_WINDOW_S // 60} minutes."
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        mode = settings.CAIRN.signup
        return bool(mode == "open" or (mode == INVITATION and invitations_of(request).exists()))

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> Any:
        # Hashing the password takes a while, so it comes before the transaction.
        super().save_user(request, user, form, commit=False)
        with transaction.atomic():
            is_invited = settings.CAIRN.signup == INVITATION and INVITATION in request.session
            # Of two who take an invitation's last use at once, only one gets it.
            if is_invited and not invitations_of(request).filter(uses_left__gt=0).update(
                uses_left=F("uses_left") - 1
            ):
                raise ImmediateHttpResponse(
                    render(request, "account/signup_closed.html", status=403)
                )
            user.save()
        return user

    def is_reauthentication_required(self, *, app: str, **details: Any) -> bool:
        """Skips reauthentication for someone who has no means of it, as with OpenID Connect."""
        can_be_asked = self.get_reauthentication_methods(self.request.user)
        return bool(can_be_asked and super().is_reauthentication_required(app=app, **details))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with noting_delivery(self.request):
            super().send_mail(template_prefix, email, context)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        says_sent = message_template == "account/messages/email_confirmation_sent.txt"
        if not (says_sent and delivery_of(request) is Delivery.FAILED):
            super().add_message(request, level, message_template, *args, **more)

    def authenticate(self, request: HttpRequest, **credentials: str) -> Any:
        """Also returns a deactivated account, so that its right password is not called wrong.

        allauth's `pre_login` then refuses it.
        """
        if user := super().authenticate(request, **credentials):
            return user
        found = User.objects.named(credentials.get("username", "")).filter(is_active=False).first()
        return found if found and found.check_password(credentials.get("password", "")) else None

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.named(username).exists():
            raise self.validation_error("username_taken")
        return username

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        return self.key_for_failures(request, credentials.get("username", ""))

    def key_for_failures(self, request: HttpRequest, username: str) -> str:
        """Counts failed sign-ins by IP address and name, or a student could lock a teacher out."""
        return f"{self.get_client_ip(request)}:{fold(username)}"
