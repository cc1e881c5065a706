"""What the site takes from the OpenID Connect provider, and what it says when that fails."""

import logging
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, ProviderException
from django.conf import settings
from django.core.exceptions import ValidationError
from django.forms import EmailField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

logger = logging.getLogger(__name__)

MAX_EMAIL_CHARACTERS = 254


def provider_failed(request: HttpRequest, cause: str) -> HttpResponse:
    logger.error("OpenID Connect failed (CAIRN_OIDC_URL): %.300a", cause)
    return render(request, "account/provider_failed.html", status=502)


def is_storable(value: object) -> bool:
    """Whether any database can store the value: it has no NUL and no lone surrogate."""
    if isinstance(value, dict):
        return all(map(is_storable, [*value, *value.values()]))
    if isinstance(value, list):
        return all(map(is_storable, value))
    return not any(each == "\0" or "\ud800" <= each <= "\udfff" for each in str(value))


def is_address(claim: object) -> bool:
    try:
        EmailField(max_length=MAX_EMAIL_CHARACTERS).clean(claim)
    except ValidationError:
        return False
    return isinstance(claim, str)


class ProviderAdapter(DefaultSocialAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return settings.CAIRN.signup == "oidc" or bool(
            super().is_open_for_signup(request, sociallogin)
        )

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        claims = sociallogin.account.extra_data
        for part in (claims[name] for name in ("userinfo", "id_token") if name in claims):
            subject = part.get("sub") if isinstance(part, dict) else None
            if not isinstance(subject, str | int) or str(subject) != sociallogin.account.uid:
                raise ProviderException("its token and its user info do not name one subject")
        if not is_storable(claims):
            raise ProviderException("its claims hold characters that are not text")
        sociallogin.email_addresses = [
            each for each in sociallogin.email_addresses if is_address(each.email)
        ]

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: object,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        if error == AuthError.CANCELLED:
            return
        if exception is None and "state" not in (extra_context or {}):
            # This browser began no such sign-in, or has finished it.
            raise ImmediateHttpResponse(render(request, "account/provider_spent.html", status=400))
        cause = repr(exception) if exception else request.GET.get("error", "it sent no code")
        raise ImmediateHttpResponse(provider_failed(request, cause))
