"""Signing in, and being told to wait."""

import functools
from collections.abc import Callable
from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

# The windows of ACCOUNT_RATE_LIMITS. Waiting one out always helps.
WINDOW_S, WRONG_PASSWORDS_WINDOW_S = 60, 300

View = Callable[..., HttpResponse]


class SignIn(allauth.LoginView):
    def form_invalid(self, form: Form) -> Any:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "too_many_login_attempts"):
            response.status_code = 429
            response["Retry-After"] = WRONG_PASSWORDS_WINDOW_S
        return response


def too_many(request: HttpRequest) -> HttpResponse:
    response = render(request, "429.html", status=429)
    response["Retry-After"] = WINDOW_S
    return response


def with_mail(view: View) -> View:
    @functools.wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        if not settings.CAIRN.mail:
            return render(request, "account/no_mail.html", status=404)
        return view(request, **parts)

    return guarded


def with_provider(view: View) -> View:
    @functools.wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        if not settings.CAIRN.oidc or parts.get("provider_id", "oidc") != "oidc":
            raise Http404
        return view(request, **parts)

    return guarded
