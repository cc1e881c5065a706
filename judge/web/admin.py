"""Django's admin, for roles, deactivating and deleting users, hiding problems, and LMSs."""

from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from allauth.mfa.models import Authenticator
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import transaction
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from judge.accounts.models import SignInLink, User
from judge.accounts.tokens import RESET_LINK_LIFE, issue_sign_in_token
from judge.changes.journal import Journal
from judge.changes.questions import Question, named
from judge.changes.undo import ChangeKind, admins_only
from judge.infra import clock, network
from judge.lms.models import Platform
from judge.operations import erasure
from judge.web.common.requests import signed_in_user
from judge.web.common.site_address import site_address
from judge.web.saving.confirmation import asker, confirm
from judge.web.saving.forms import VERSION, EditForm
from problems.models import Problem

admin.site.site_header = admin.site.site_title = "Cairn"
admin.site.index_title = "Administration"
# Make these apps register their models first, so that all are unregistered: some hold secrets.
for app in ("django.contrib.auth", "allauth.account", "allauth.mfa", "allauth.socialaccount"):
    import_module(f"{app}.admin")
admin.site.unregister([each for each in apps.get_models() if admin.site.is_registered(each)])


ADMINISTRATION = ChangeKind("administration", admins_only)
HIDING = "Hide", "Only its authors, and contests and assignments that have it, will show it."
SHOWING = "Show", "Everyone will see it at once, even if a contest has yet to use it."


def record(request: HttpRequest, journal: Journal, summary: str) -> None:
    ADMINISTRATION.record(signed_in_user(request), 0, journal, summary, request.path)
    messages.success(request, f"{summary} You can undo that under Your changes.")


class AdminForm(EditForm):
    def full_clean(self) -> None:
        super().full_clean()
        # The admin's templates have no place for the other person's version, so it is an error.
        for name, theirs in self.theirs.items():
            self.add_error(name, f"Their version: {theirs or 'nothing'}")


class UserForm(AdminForm, UserChangeForm):  # type: ignore[type-arg]
    pass


class ProblemForm(AdminForm, ModelForm):  # type: ignore[type-arg]
    pass


class PlatformForm(AdminForm, ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        for name in ("login_url", "token_url", "keys_url"):
            if url := self.cleaned_data.get(name):
                try:
                    URLValidator(["http", "https"])(url)
                    parts = urlsplit(url)
                    if parts.scheme != "https" and not network.is_loopback(parts.hostname or ""):
                        raise ValidationError("It has to begin with https://.")
                except ValidationError as error:
                    self.add_error(name, error)


class ChangesOnly:
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(User)
class Users(ChangesOnly, UserAdmin):  # type: ignore[type-arg]
    list_display = (
        "username",
        "is_active",
        "is_author",
        "is_teacher",
        "is_superuser",
        "is_private",
        "date_joined",
    )
    list_filter = ("is_active", "is_author", "is_teacher", "is_superuser", "is_private")
    search_fields = ("username",)
    form = UserForm
    fieldsets = (
        (None, {"fields": (VERSION, "username", "password")}),
        ("Roles", {"fields": ("is_active", "is_author", "is_teacher", "is_superuser")}),
    )

    actions = ("make_password_links", "turn_off_two_factor", "make_private", "erase")

    @admin.action(description="Delete the account, for good")
    def erase(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        try:
            if len(chosen) > 1 or chosen[0] == request.user:
                raise ValidationError("Choose one account at a time, and not your own.")
            erasure.erase(chosen[0], asker(request))
            self.message_user(request, "The account is deleted.")
        except ValidationError as error:
            self.message_user(request, error.messages[0], "error")

    @admin.action(description="Make private")
    def make_private(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        chosen.update(is_private=True)
        self.message_user(request, "They are private. Only its owner can make an account public.")

    @admin.action(description="Make a link to choose a new password")
    def make_password_links(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        active, journal = chosen.filter(is_active=True), Journal()
        links = SignInLink.objects.filter(user__in=active)
        if losing := list(active.filter(sign_in_link__expires_at__gt=clock.now())):
            effect = f"The unused link or printed slip stops working for {named(losing)}."
            confirm(request, Question("Replace the earlier links?", [effect], "Make new links"))
        for user in chosen.filter(is_active=False):
            self.message_user(request, f"No link for {user}: the account is deactivated.", "error")
        site = site_address(request)
        if site.warning:
            self.message_user(request, site.warning.replace("`", ""), "warning")
        with transaction.atomic():
            journal.delete(links)
            for user in active:
                token = issue_sign_in_token(user, RESET_LINK_LIFE)
                link = site.url + reverse("welcome", args=[token])
                self.message_user(
                    request, f"For {user}, good once within {RESET_LINK_LIFE.days} days: {link}"
                )
            if losing:
                journal.made(*links.all())
                record(request, journal, f"The earlier links of {named(losing)} no longer work.")

    @admin.action(description="Turn off two-factor sign-in")
    def turn_off_two_factor(self, request: HttpRequest, chosen: QuerySet[User]) -> None:
        names, journal = named(chosen), Journal()
        effects = [f"A password alone will sign in as {names}, and their recovery codes will go."]
        confirm(request, Question("Turn off two-factor sign-in?", effects, "Turn it off"))
        with transaction.atomic():
            journal.delete(Authenticator.objects.filter(user__in=chosen))
            record(request, journal, f"Two-factor sign-in is off for {names}.")

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if "is_active" in form.edited and not obj.is_active:
            effects = ["They will be signed out, and leave scoreboards and the leaderboard."]
            confirm(request, Question(f"Deactivate {obj}?", effects, "Deactivate"))
            journal = Journal()
            journal.update(User.objects.filter(pk=obj.pk), is_active=False)
            record(request, journal, f"{obj} is deactivated.")
        super().save_model(request, obj, form, change)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """Admins cannot deactivate or demote themselves, so the last cannot lock everyone out."""
        return ("is_active", "is_superuser") if obj == request.user else ()


@admin.register(Problem)
class Problems(ChangesOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("slug", "current", "is_hidden")
    list_filter = ("is_hidden",)
    list_select_related = ("current",)
    search_fields = ("slug",)
    form = ProblemForm
    fields = (VERSION, "slug", "is_hidden", "authors")
    readonly_fields = ("slug",)
    autocomplete_fields = ("authors",)
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Problem, form: Any, change: bool) -> None:
        # Write only `is_hidden`. Saving the whole row could undo an author's publishing just now.
        journal = Journal()
        journal.update(Problem.objects.filter(pk=obj.pk), is_hidden=obj.is_hidden)
        if journal.steps:
            verb, effect = HIDING if obj.is_hidden else SHOWING
            confirm(request, Question(f"{verb} {obj}?", [effect], verb))
            record(request, journal, f"{obj} is {'hidden' if obj.is_hidden else 'shown'}.")


@admin.register(Platform)
class Platforms(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("name", "issuer", "client_id", "is_active")
    form = PlatformForm

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Its people would lose their only way to sign in. It can be made inactive."""
        return False

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        site = site_address(request).url
        login, launch, keys = (site + reverse(f"lms:{x}") for x in ("login", "launch", "keys"))
        description = format_html(
            "First add Cairn to the LMS as an LTI 1.3 tool. Its login URL is <code>{}</code>, its "
            "tool, redirect and deep linking URL <code>{}</code>, and its keyset <code>{}</code>. "
            "Then copy here what the LMS shows.",
            login,
            launch,
            keys,
        )
        names = [field.name for field in Platform._meta.fields if not field.primary_key]
        return [(None, {"fields": (VERSION, *names), "description": description})]
