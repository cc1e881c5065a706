"""The account pages that send mail, changed from allauth's to say when none was sent."""

import functools
from typing import Any

from allauth.account import views as allauth
from allauth.account.forms import ResetPasswordForm
from django.conf import settings
from django.contrib import messages
from django.core import mail
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from judge.accounts.adapter import Delivery, delivery_of, noting_delivery
from judge.web.accounts.sign_in import View


def with_mail(view: View) -> View:
    @functools.wraps(view)
    def guarded(request: HttpRequest, **parts: str) -> HttpResponse:
        if not settings.CAIRN.mail:
            return render(request, "account/no_mail.html", status=404)
        return view(request, **parts)

    return guarded


class ForgottenPassword(allauth.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **parts: Any) -> Any:
        if not settings.CAIRN.mail:
            return render(request, "account/no_mail.html")
        return super().dispatch(request, *args, **parts)

    def form_valid(self, form: ResetPasswordForm) -> Any:
        response = super().form_valid(form)
        if response.status_code == 302 and delivery_of(self.request) is Delivery.NOT_TRIED:
            # Try the mail server though there is nothing to send. Otherwise, while mail is down,
            # the response would tell which addresses have an account.
            with noting_delivery(self.request), mail.get_connection():
                pass
        if delivery_of(self.request) is Delivery.FAILED:
            return self.render_to_response(self.get_context_data(form=form), status=503)
        return response


class OwnAddress(allauth.EmailView):
    def post(self, request: HttpRequest, *args: Any, **parts: Any) -> Any:
        response = super().post(request, *args, **parts)
        was_asked = "action_send" in request.POST or "action_add" in request.POST
        is_skipped = response.status_code == 302 and delivery_of(request) is Delivery.NOT_TRIED
        if was_asked and is_skipped:
            messages.error(
                request,
                "No mail was sent. An address gets at most one in 3 minutes: try again then.",
            )
        return response
