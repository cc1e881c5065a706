"""What several views need from a request."""

from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from judge.accounts.models import User

Row = TypeVar("Row", bound=Model)
PAGE_SIZE = 50


def signed_in_user(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def page_of(request: HttpRequest, rows: QuerySet[Row], size: int = PAGE_SIZE) -> Page[Row]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
