"""Keeps queries that take longer to build than to run."""

import functools
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from django.db.models import QuerySet

Arguments = ParamSpec("Arguments")
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


def built_once(build: Callable[Arguments, Rows]) -> Callable[Arguments, Rows]:
    """Builds once in each thread, and returns a copy that has fetched nothing yet.

    Copies of a query share its subqueries, and Django changes those while it writes their SQL.
    Two threads with one query would now and then each undo the other's joins.
    """
    own = threading.local()

    @functools.wraps(build)
    def copy(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Rows:
        if not hasattr(own, "build"):
            own.build = functools.cache(build)
        kept: Rows = own.build(*args, **kwargs)
        return kept.all()

    return copy
