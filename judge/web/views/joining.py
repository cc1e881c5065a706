"""Signing up, and the one-time link by which a new site gets its first admin."""

from datetime import timedelta
from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import SignupForm
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from judge.accounts.models import User
from judge.accounts.tokens import setup_links_for

DOUBLE_CLICK = timedelta(seconds=10)


class SignUp(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # The name was taken while the password was being hashed.
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: SignupForm) -> Any:
        return finish_double_click(self.request) or super().form_invalid(form)


def finish_double_click(request: HttpRequest) -> HttpResponse | None:
    """The first click made the account, but the browser waits only for the second's answer."""
    name, password = (request.POST.get(field, "") for field in ("username", "password1"))
    just_made = User.objects.filter(date_joined__gt=timezone.now() - DOUBLE_CLICK)
    if "\0" in name or not (just_made & User.objects.named(name.strip())).exists():
        return None
    try:
        user = get_adapter().authenticate(request, username=name.strip(), password=password)
    except ValidationError:  # Too many guesses.
        return None
    if user is None:
        return None
    login(request, user)
    return redirect(get_next_redirect_url(request) or "home")


@never_cache
@sensitive_post_parameters()
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    form = SignupForm(request.POST if request.method == "POST" else None)
    admin = None
    if setup_links_for(token).exists():
        if not form.is_valid():
            return finish_double_click(request) or render(
                request, "account/setup.html", {"form": form}
            )
        with transaction.atomic():
            # Of two people who send the form at once, only one deletes the link.
            if setup_links_for(token).delete()[0]:
                admin = form.save(request)
                admin.make_admin()
    if admin is None:
        return finish_double_click(request) or render(
            request, "account/setup_spent.html", status=404
        )
    login(request, admin)
    messages.success(request, f"Welcome, {admin.username}. You are this site's admin.")
    return redirect("home")
