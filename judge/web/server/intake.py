"""Corrects what Django misreads in a request, or raises BadRequest if it cannot be served."""

import codecs
import ipaddress
import os
from contextlib import suppress
from typing import IO

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest

# Python has these as codecs too, but they can yield half a character, or take quadratic time.
NOT_CHARSETS = {"utf-7", "unicode-escape", "raw-unicode-escape", "punycode"}


def admitted(request: HttpRequest, body: IO[bytes]) -> HttpRequest:
    if request.encoding and not is_charset(request.encoding):
        raise BadRequest(f"The request's charset, {request.encoding}, is not supported.")
    # Django would take a multipart body that came in chunks for an empty one.
    if "HTTP_TRANSFER_ENCODING" in request.META:
        request.META["CONTENT_LENGTH"] = str(body.seek(0, os.SEEK_END))
        body.seek(0)
    # Unwrap an IPv4 address mapped into IPv6. Rate limits count an IPv6 network as one visitor, and
    # all of IPv4 is mapped into a single network.
    with suppress(KeyError, ValueError):
        if plain := ipaddress.IPv6Address(request.META["REMOTE_ADDR"]).ipv4_mapped:
            request.META["REMOTE_ADDR"] = str(plain)
    if request.path in settings.MONITOR_PATHS:
        # Monitors call by IP address or container name, which ALLOWED_HOSTS may lack. Replacing the
        # host is safe, as these responses hold no link.
        request.META["HTTP_HOST"] = "localhost"
    elif is_from_unlisted_proxy(request):
        raise BadRequest(
            "This came through a proxy that the site does not know. "
            f"Its admin needs to add {request.META.get('REMOTE_ADDR')} to CAIRN_PROXIES."
        )
    return request


def is_charset(name: str) -> bool:
    try:
        b"\xff".decode(name, "replace")
    except (ValueError, LookupError):
        return False
    return codecs.lookup(name).name not in NOT_CHARSETS


def is_from_unlisted_proxy(request: HttpRequest) -> bool:
    """Whether an HTTPS request came through a proxy that is not in CAIRN_PROXIES.

    The site would take it for plain HTTP, and redirect its visitor to HTTPS for ever.
    """
    says_https = request.META.get("HTTP_X_FORWARDED_PROTO") == "https"
    return bool(settings.SECURE_SSL_REDIRECT and says_https and not request.is_secure())
