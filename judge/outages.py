"""Tells a fault of the machines, which will pass, from a fault in what was asked of them."""

import errno

from django.db import InterfaceError, OperationalError

from problems.store import StoreUnreachable

RETRY_AFTER_S = 5


def outage_behind(error: BaseException | None) -> str:
    """In words that anyone may read, or "" if it is none."""
    while error:
        if isinstance(error, StoreUnreachable):
            return "the file store does not answer"
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return "the disk is full"
        if isinstance(error, OperationalError | InterfaceError):
            return (
                "the disk is full"
                if "disk is full" in str(error)
                else "the database does not answer"
            )
        error = error.__cause__
    return ""
