"""Signing in, and the responses that tell someone over a rate limit to wait."""

from collections.abc import Callable
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

# The usual window of ACCOUNT_RATE_LIMITS, sent as Retry-After: waiting that long is always enough.
WINDOW_S = 60

View = Callable[..., HttpResponse]


class SignIn(allauth.LoginView):
    def form_invalid(self, form: Form) -> Any:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = 429
            response["Retry-After"] = settings.WRONG_PASSWORDS_WINDOW_S
        return response


def too_many(request: HttpRequest) -> HttpResponse:
    response = render(request, "429.html", status=429)
    response["Retry-After"] = WINDOW_S
    return response
