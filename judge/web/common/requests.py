"""What several views need from a request."""

import functools
from datetime import UTC, tzinfo
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict

from judge.accounts.models import User

Row = TypeVar("Row", bound=Model)
PAGE_SIZE = 50
HIDES_TAGS = "hides_tags"
ZONE_COOKIE = "cairn_zone"


def signed_in_user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def viewer(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to: None unless the request is a POST."""
    return request.POST if request.method == "POST" else None


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def hides_tags(request: HttpRequest) -> bool:
    user = viewer(request)
    return user.hides_tags if user else bool(request.session.get(HIDES_TAGS))


def zone_of(request: HttpRequest) -> tzinfo:
    """The user's time zone, from the cookie that page.js sets, or else UTC."""
    name = request.COOKIES.get(ZONE_COOKIE, "")
    return ZoneInfo(name) if name in known_zones() else UTC


@functools.cache
def known_zones() -> set[str]:
    return available_timezones()


def as_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else None


def number_in(request: HttpRequest, name: str) -> int | None:
    return as_number(request.GET.get(name, ""))


def page_of(request: HttpRequest, rows: QuerySet[Row], size: int = PAGE_SIZE) -> Page[Row]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
