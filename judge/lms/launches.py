"""The two requests of a launch: the one that begins it, and the signed one that ends it."""

import secrets
import time
from typing import Any

import pydantic
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from pylti1p3.contrib.django import DjangoMessageLaunch, DjangoOIDCLogin
from pylti1p3.contrib.django.cookie import DjangoCookieService
from pylti1p3.contrib.django.request import DjangoRequest
from pylti1p3.contrib.django.session import DjangoSessionService
from pylti1p3.exception import LtiKeyException, OIDCException, ToolConfException

from judge.accounts.provider import is_storable
from judge.accounts.tokens import digest_of
from judge.lms import tool
from judge.lms.claims import Claims
from judge.lms.models import Launch, Platform

# Well within the day for which a launch's row is kept.
MAX_AGE_S = 600
CLOCK_SKEW_S = 60
KINDS = ("LtiResourceLinkRequest", "LtiDeepLinkingRequest")


class Refused(Exception):
    """A launch is not taken. The message is fit to show."""


class Nonces(DjangoSessionService):
    """Keeps the nonce in a cookie, and nothing in the session, which a cross-site POST lacks."""

    def __init__(self, cookies: DjangoCookieService) -> None:
        self.cookies = cookies

    def save_nonce(self, nonce: str) -> None:
        self.cookies.set_cookie(f"nonce-{nonce}", nonce, MAX_AGE_S)

    def check_nonce(self, nonce: str) -> bool:
        return bool(self.cookies.get_cookie(f"nonce-{nonce}") == nonce)

    def check_state_is_valid(self, state: str, id_token_hash: str) -> bool:
        """False has the library look for the state's cookie, where true would let a replay by."""
        return False

    def set_state_valid(self, state: str, id_token_hash: str) -> None:
        pass

    def save_launch_data(self, key: str, jwt_body: Any) -> None:
        pass


def services(request: HttpRequest) -> dict[str, Any]:
    cookies = DjangoCookieService(DjangoRequest(request))
    return {"cookie_service": cookies, "session_service": Nonces(cookies)}


def begin(request: HttpRequest, launch_url: str) -> HttpResponse:
    """Sends the browser back to the platform, for a signed launch."""
    configuration: Any = tool.configuration()
    try:
        return DjangoOIDCLogin(request, configuration, **services(request)).redirect(launch_url)
    except (ToolConfException, OIDCException):
        raise Refused("Its LMS is not registered here, or did not say who you are.") from None


def finish(request: HttpRequest) -> tuple[Launch, str]:
    """Checks a signed launch and uses it up. Returns it with the secret for its browser."""
    message = DjangoMessageLaunch(
        request, tool.configuration(), requests_session=tool.Session(), **services(request)
    )
    # PyJWT would refuse a launch from a platform whose clock is a second ahead.
    message.set_jwt_verify_options({"verify_aud": False, "verify_iat": False})
    try:
        stated = dict(message.validate().get_launch_data())
        claims = Claims.model_validate(stated)
    except pydantic.ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).rpartition("/")[2]
        raise Refused(f"The LMS gave no usable “{name}”.") from None
    except LtiKeyException:
        raise Refused("It is not signed with a key that the LMS publishes.") from None
    except tool.FAULTS as fault:
        raise Refused(f"It could not be verified. {tool.in_words(fault)}") from None
    if not -CLOCK_SKEW_S < time.time() - claims.iat < MAX_AGE_S:
        raise Refused("It is too old, or the LMS's clock is wrong.")
    if claims.message_type not in KINDS or not is_storable(stated):
        raise Refused("Cairn does not take this kind of launch.")
    platform = Platform.objects.get(issuer=claims.iss, client_id=message.get_client_id())
    secret = secrets.token_urlsafe(32)
    try:
        with transaction.atomic():
            own = {"nonce": claims.nonce, "claims": stated, "digest": digest_of(secret)}
            return platform.launches.create(**own), secret
    except IntegrityError:
        raise Refused("It has been used already.") from None
