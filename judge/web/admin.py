"""Django's admin, for roles, deactivating users and unpublishing problems. It deletes nothing."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from judge.accounts.models import User
from problems.models import Problem

admin.site.site_header = admin.site.site_title = "Cairn"
admin.site.index_title = "Administration"
admin.site.unregister(Group)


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
        "date_joined",
    )
    list_filter = ("is_active", "is_author", "is_teacher", "is_superuser")
    search_fields = ("username",)
    fieldsets = (
        (None, {"fields": ("username", "password")}),
        ("Roles", {"fields": ("is_active", "is_author", "is_teacher", "is_superuser")}),
    )

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        """So that the last admin cannot lock everyone out."""
        return ("is_active", "is_superuser") if obj == request.user else ()


@admin.register(Problem)
class Problems(ChangesOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ("slug", "current", "is_unpublished")
    list_filter = ("is_unpublished",)
    list_select_related = ("current",)
    search_fields = ("slug",)
    fields = ("slug", "is_unpublished", "authors")
    readonly_fields = ("slug",)
    autocomplete_fields = ("authors",)
    view_on_site = False

    def save_model(self, request: HttpRequest, obj: Problem, form: Any, change: bool) -> None:
        # Not its current revision, which an author may have published this very moment.
        obj.save(update_fields=["is_unpublished"])
