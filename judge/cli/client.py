"""Talks to a site's API, with the standard library alone."""

import argparse
import http.client
import json
import os
import urllib.error
import urllib.request
from typing import Any
from urllib.parse import urlsplit

from judge.cli.failure import CommandFailed
from judge.cli.texts import printable

USUAL_SITE = "http://127.0.0.1:8000"
TIMEOUT_S = 30


class Unreachable(CommandFailed):
    """The site did not answer, or had an error of its own. Trying again may help."""


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """Refuses redirects, which would turn a POST into a GET, and could leak the token."""

    def redirect_request(self, *details: Any) -> None:
        return None


class Client:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.site = (
            (arguments.site or os.environ.get("CAIRN_SITE") or USUAL_SITE).strip().rstrip("/")
        )
        self.token = (arguments.token or os.environ.get("CAIRN_TOKEN", "")).strip()
        if not self.site.lower().startswith(("http://", "https://")):
            raise CommandFailed(
                f"the site's address must start with https:// or http://, unlike {self.site!a}"
            )
        if not (self.token.isascii() and self.token.isprintable()):
            raise CommandFailed("that token has characters that no token has; copy it again")

    def fetch(self, path: str, body: object = None) -> bytes:
        headers = {"Content-Type": "application/json", "User-Agent": "cairn"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        data = None if body is None else json.dumps(body).encode()
        try:
            request = urllib.request.Request(f"{self.site}/api/v1/{path}", data, headers)
            with urllib.request.build_opener(NoRedirects).open(request, timeout=TIMEOUT_S) as reply:
                return bytes(reply.read())
        except urllib.error.HTTPError as error:
            with error:
                raise (Unreachable if error.code >= 500 else CommandFailed)(
                    self.reason_for(error)
                ) from None
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = printable(str(getattr(error, "reason", error)))
            raise Unreachable(
                f"cannot reach {self.site} ({cause}); give its address with --site or CAIRN_SITE"
            ) from None

    def json(self, path: str, body: object = None) -> dict[str, Any]:
        try:
            return dict(json.loads(self.fetch(path, body)))
        except (ValueError, TypeError):
            raise CommandFailed(f"{self.site} does not answer like a Cairn site") from None

    def reason_for(self, error: urllib.error.HTTPError) -> str:
        if error.code == 401:
            return f"set CAIRN_TOKEN to a valid token; make one at {self.site}/accounts/tokens/"
        if (moved := urlsplit(error.headers.get("Location", ""))).netloc:
            return printable(f"the site has moved; try --site {moved.scheme}://{moved.netloc}")
        try:
            return printable(str(json.loads(error.read())["detail"]))
        except (ValueError, LookupError, TypeError, OSError):
            return f"{self.site} answered with status {error.code}; is that the site's own address?"
