"""Middleware that answers 503, with the cause, when a view fails because of an outage."""

import logging

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from judge.infra.outages import RETRY_AFTER_S, outage_behind

logger = logging.getLogger(__name__)


class Outages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not (cause := outage_behind(exception)):
            return None
        logger.error("%a failed, as %s: %s", request.path, cause, exception)
        headers = {"Retry-After": str(RETRY_AFTER_S)}
        if "HX-Request" in request.headers:
            text = f"The site cannot do that now, as {cause}. Try again shortly."
            return HttpResponse(text, "text/plain; charset=utf-8", status=503, headers=headers)
        # Rendered with no request, as showing who is signed in would need the database.
        return HttpResponse(
            render_to_string("503.html", {"cause": cause}), status=503, headers=headers
        )
