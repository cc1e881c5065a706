"""The API's root. Every error is {"detail": "a sentence"}."""

import logging
from collections.abc import Sequence
from typing import Any

from django.core import exceptions
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, ValidationError
from ninja.openapi.schema import OpenAPISchema

from judge.api import (
    assignments,
    classes,
    contests,
    imports,
    problems,
    runs,
    scoreboards,
    submissions,
)
from judge.infra.outages import RETRY_AFTER_S, outage_behind
from judge.judging.queue.admission import SubmissionRefused, TooManySubmissions

logger = logging.getLogger(__name__)


class Api(NinjaAPI):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.schemas: dict[str, OpenAPISchema] = {}

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Anyone may ask for it, and it takes as long to make as thirty pages."""
        if (key := repr(options)) not in self.schemas:
            self.schemas[key] = super().get_openapi_schema(**options)
        return self.schemas[key]


api = Api(
    title="Cairn API",
    version="1",
    description="Send `Authorization: Bearer TOKEN`. Make a token under API tokens in your menu.",
    urls_namespace="api",
)
for module in (problems, submissions, runs, contests, scoreboards, classes, assignments, imports):
    api.add_router("", module.router)


def error(status: int, detail: str, headers: dict[str, str] | None = None) -> HttpResponse:
    return JsonResponse({"detail": detail}, status=status, headers=headers)


def field_of(location: Sequence[str | int]) -> str:
    return next(each for each in reversed(location) if isinstance(each, str))


def explain(request: HttpRequest, raised: object) -> HttpResponse:
    match raised:
        case AuthenticationError():
            detail = (
                "Send a valid token, as the header Authorization: Bearer TOKEN. A token stops "
                "working when its account gets a new password or is deactivated."
            )
            return error(401, detail, {"WWW-Authenticate": "Bearer"})
        case PermissionDenied():
            return error(403, str(raised))
        case Http404():
            return error(404, str(raised))
        case MultiPartParserError() | exceptions.BadRequest() | exceptions.SuspiciousOperation():
            raise raised  # The site's handler400 words these, for pages too.
        case TooManySubmissions():
            return error(429, str(raised), {"Retry-After": str(raised.wait_s)})
        case SubmissionRefused():
            return error(422, str(raised))
        case exceptions.ValidationError():
            return error(422, " ".join(raised.messages))
        case ValidationError():
            return error(
                422, "; ".join(f"{field_of(each['loc'])}: {each['msg']}" for each in raised.errors)
            )
    if isinstance(raised, Exception) and (cause := outage_behind(raised)):
        logger.error("%a failed, as %s: %s", request.path, cause, raised)
        detail = f"The site cannot do that now, as {cause}. Try again shortly."
        return error(503, detail, {"Retry-After": str(RETRY_AFTER_S)})
    logger.exception("%s %s failed", request.method, request.path)
    return error(500, "Something went wrong on the server.")


for kind in (AuthenticationError, Http404, ValidationError, Exception):
    api.add_exception_handler(kind, explain)
