"""A solution counts from when it reached the site, however long it then waited to be stored."""

import functools
from collections.abc import Callable
from contextvars import ContextVar
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from django.http import HttpRequest
from django.utils import timezone

Rest = ParamSpec("Rest")
Reply = TypeVar("Reply")

# In a request's META, where no header can put it.
ARRIVED_AT = "cairn.arrived_at"
standing_at: ContextVar[datetime | None] = ContextVar("standing_at", default=None)


def now() -> datetime:
    return standing_at.get() or timezone.now()


def as_of_arrival(
    view: Callable[Concatenate[HttpRequest, Rest], Reply],
) -> Callable[Concatenate[HttpRequest, Rest], Reply]:
    @functools.wraps(view)
    def timed(request: HttpRequest, /, *arguments: Rest.args, **named: Rest.kwargs) -> Reply:
        before = standing_at.set(request.META.get(ARRIVED_AT))
        try:
            return view(request, *arguments, **named)
        finally:
            standing_at.reset(before)

    return timed
