"""Signing up and in through the OpenID Connect provider, and coping with its bad replies."""

import functools
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import BaseSignupForm
from allauth.socialaccount import forms, views
from allauth.socialaccount.providers.openid_connect import views as oidc
from django.conf import settings
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse

from judge.accounts.provider import provider_failed
from judge.infra.outages import outage_behind
from judge.web.accounts.sign_in import View


def with_provider(view: View) -> View:
    @functools.wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        if not settings.CAIRN.oidc or parts.get("provider_id", "oidc") != "oidc":
            raise Http404
        return view(request, **parts)

    return guarded


def explained(view: View, request: HttpRequest, provider_id: str) -> HttpResponse:
    """Calls one of allauth's views, and turns an error into a page saying the provider failed."""
    try:
        return view(request, provider_id=provider_id)
    except Exception as error:
        # allauth takes the provider's JSON on trust, so a bad reply can raise anything.
        if outage_behind(error):
            raise
        return provider_failed(request, repr(error))


def login(request: HttpRequest, provider_id: str) -> HttpResponse:
    response = explained(oidc.login, request, provider_id)
    if not response.get("Location", "https://").startswith(("https://", "http://")):
        return provider_failed(request, "its authorization_endpoint is no web address")
    return response


def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    return explained(oidc.callback, request, provider_id)


class FormWithoutEmail(forms.SignupForm):
    """The sign-up form for a site with no mail, where allauth's own form cannot be built."""

    def __init__(self, *, sociallogin: Any, **options: Any) -> None:
        self.sociallogin = sociallogin
        options["initial"] = {"username": sociallogin.user.username}
        BaseSignupForm.__init__(self, **options)


class SignUp(views.SignupView):
    def get_form_class(self) -> Any:
        return forms.SignupForm if settings.CAIRN.mail else FormWithoutEmail

    def form_valid(self, form: forms.SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # The name was taken at this very moment.
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)
