"""The clock by which deadlines, freezes and expiries go. Whoever starts a piece of work sets it.

A view that takes a solution sets it to the request's arrival, and a test to any moment. Unless it
is set, it tells the real time. Rates and leases measure real time, and do not use it.
"""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from django.http import HttpRequest
from django.utils import timezone

Rest = ParamSpec("Rest")
Reply = TypeVar("Reply")

# The key of a request's arrival time in its META. No header can set a key of this form.
ARRIVED_AT = "cairn.arrived_at"
given_moment: ContextVar[datetime] = ContextVar("given_moment")


def now() -> datetime:
    return given_moment.get(None) or timezone.now()


@contextmanager
def set_to(moment: datetime) -> Iterator[None]:
    """Makes now() return this moment inside the block, for this thread or task alone."""
    before = given_moment.set(moment)
    try:
        yield
    finally:
        given_moment.reset(before)


def as_of_arrival(
    view: Callable[Concatenate[HttpRequest, Rest], Reply],
) -> Callable[Concatenate[HttpRequest, Rest], Reply]:
    """Decorates a view so that now() is when the request arrived, however long it then waited."""

    @functools.wraps(view)
    def timed(request: HttpRequest, /, *arguments: Rest.args, **named: Rest.kwargs) -> Reply:
        with set_to(request.META.get(ARRIVED_AT) or now()):
            return view(request, *arguments, **named)

    return timed
