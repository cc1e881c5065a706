"""Middleware that keeps every error of the API in JSON."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin

DETAILS = {
    404: "There is no such route. They are listed at /api/v1/docs.",
    405: "This route does not take that method.",
}


class JsonErrors(MiddlewareMixin):
    """Gives the API's format to errors that arise before any of its views is reached."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_api_error = request.path.startswith("/api/") and response.status_code >= 400
        if not is_api_error or response.get("Content-Type", "").startswith("application/json"):
            return response
        detail = DETAILS.get(response.status_code, f"{response.reason_phrase}.")
        headers = {"Allow": response["Allow"]} if "Allow" in response else None
        return JsonResponse({"detail": detail}, status=response.status_code, headers=headers)
