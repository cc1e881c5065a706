"""Signing up, and the one-time links for a first admin and for choosing a password."""

from datetime import timedelta
from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import SetPasswordForm, SignupForm
from allauth.account.utils import get_next_redirect_url, perform_login
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from judge.access.classes import attended_by
from judge.accounts.models import SignInLink, User
from judge.accounts.tokens import as_issued, digest_of, setup_links_for, sign_in_links_for
from judge.standings.agenda import contests_ahead
from judge.web.common.requests import posted

DOUBLE_CLICK = timedelta(seconds=10)


class SignUp(allauth.SignupView):
    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # The name was taken while the password was being hashed.
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def closed(self) -> Any:
        refusal = render(self.request, "account/signup_closed.html", status=403)
        return finish_double_click(self.request) or refusal

    def form_invalid(self, form: SignupForm) -> Any:
        return finish_double_click(self.request) or super().form_invalid(form)


def finish_double_click(request: HttpRequest) -> HttpResponse | None:
    """Signs in someone whose double click has just made their account. None in any other case.

    The first click made the account, but the browser shows only the response to the second.
    """
    name, password = (request.POST.get(field, "") for field in ("username", "password1"))
    just_made = User.objects.filter(date_joined__gt=timezone.now() - DOUBLE_CLICK)
    if "\0" in name or not (just_made & User.objects.named(name.strip())).exists():
        return None
    return signed_in_as(request, name, password)


def signed_in_as(request: HttpRequest, name: str, password: str) -> HttpResponse | None:
    if "\0" in name or not password:
        return None
    try:
        user = get_adapter().authenticate(request, username=name.strip(), password=password)
    except ValidationError:  # Too many guesses.
        return None
    return user and sign_in(request, user, get_next_redirect_url(request) or reverse("home"))


def sign_in(request: HttpRequest, user: User, then: str) -> HttpResponse:
    """Signs the user in through allauth, which asks for their second factor if they have one."""
    response: HttpResponse = perform_login(request, user, redirect_url=then)
    return response


@never_cache
@sensitive_post_parameters()
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    form = SignupForm(posted(request))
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


@never_cache
@sensitive_post_parameters()
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """The page of a one-time link on which someone chooses their password.

    Opening the link does not spend it, as mail and chat programs open links by themselves.
    """
    if link := sign_in_links_for(token).select_related("user").first():
        form = SetPasswordForm(data=posted(request), user=link.user)
        if not form.is_valid():
            return render(request, "account/welcome.html", {"form": form, "owner": link.user})
        link.user.set_password(form.cleaned_data["password1"])
        with transaction.atomic():
            if is_first := sign_in_links_for(token).delete()[0]:
                link.user.save(update_fields=["password"])
        if is_first:
            messages.success(
                request, f"Your password is set. Your username is {link.user.username}."
            )
            return sign_in(request, link.user, first_page_of(link.user))
    if SignInLink.objects.filter(
        digest=digest_of(as_issued(token)), user__is_active=False
    ).exists():
        return render(request, "account/account_inactive.html", status=403)
    name, password = (request.POST.get(field, "") for field in ("username", "password1"))
    # The link may have been spent by the first of two clicks, so try the password that was sent.
    return signed_in_as(request, name, password) or render(
        request, "account/welcome_spent.html", status=404
    )


def first_page_of(user: User) -> str:
    if ahead := [each for each in contests_ahead(user) if each.team_id]:
        return ahead[0].contest.get_absolute_url()
    return reverse("classes:list" if attended_by(user).exists() else "home")
