"""Sets up pylti1p3 for the registered platforms, with the site's key and with time-outs."""

from collections import defaultdict
from typing import Any

import requests
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from pylti1p3.contrib.django import DjangoServiceConnector
from pylti1p3.exception import LtiException, LtiServiceException, ToolConfException
from pylti1p3.registration import Registration
from pylti1p3.tool_config import ToolConfDict

from judge.lms.models import Platform, SigningKey

TIMEOUT_S = 10
# The library takes a platform's JSON on trust, so a bad reply can raise any of these.
FAULTS = (
    LtiException,
    ToolConfException,
    requests.RequestException,
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


class Session(requests.Session):
    def request(self, *arguments: Any, **options: Any) -> requests.Response:
        options["timeout"] = TIMEOUT_S
        return super().request(*arguments, **options)


def in_words(fault: Exception) -> str:
    """What went wrong with a request to a platform. It has no address, which may hold a secret."""
    if isinstance(fault, LtiServiceException):
        return f"The LMS answered with status {fault.response.status_code}."
    if isinstance(fault, requests.Timeout):
        return f"The LMS did not answer within {TIMEOUT_S} s."
    if isinstance(fault, requests.ConnectionError):
        return "The LMS could not be reached."
    if isinstance(fault, ToolConfException):
        return "That LMS is not registered here."
    if isinstance(fault, LtiException):
        return f"{str(fault)[:200]}."
    return "The LMS's answer could not be read."


def signing_key() -> SigningKey:
    if found := SigningKey.objects.first():
        return found
    key, pem = rsa.generate_private_key(65537, 2048), serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    both = {"private_pem": private.decode(), "public_pem": public.decode()}
    return SigningKey.objects.get_or_create(pk=1, defaults=both)[0]


def public_keys() -> dict[str, object]:
    return {"keys": [Registration.get_jwk(signing_key().public_pem)]}


def configuration() -> ToolConfDict:
    by_issuer: dict[str, Any] = defaultdict(list)
    for each in Platform.objects.filter(is_active=True):
        by_issuer[each.issuer].append(
            {
                "client_id": each.client_id,
                "auth_login_url": each.login_url,
                "auth_token_url": each.token_url,
                "key_set_url": each.keys_url,
                "deployment_ids": each.deployments.split(),
            }
        )
    return ToolConfDict(dict(by_issuer))


def registration_of(platform: Platform) -> Registration:
    key, made = signing_key(), Registration()
    made.set_issuer(platform.issuer).set_client_id(platform.client_id)
    made.set_auth_token_url(platform.token_url).set_auth_audience(platform.audience)
    return made.set_tool_private_key(key.private_pem).set_tool_public_key(key.public_pem)


def connector_to(platform: Platform) -> DjangoServiceConnector:
    # It uses the issuer only to cache access tokens by, and all of Canvas's sites share one.
    registration = registration_of(platform).set_issuer(f"{platform.issuer} {platform.client_id}")
    return DjangoServiceConnector(registration, Session())
