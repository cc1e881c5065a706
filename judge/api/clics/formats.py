"""Writes times and identifiers as CLICS has them."""

import hashlib
from datetime import UTC, datetime, timedelta

from grader.languages.catalog import LANGUAGES


def as_time(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S.%f}"[:-3] + "Z" if moment else None


def as_span(span: timedelta) -> str:
    """Rounded down, so that a client arrives at the same minute as the scoreboard."""
    seconds, ms = divmod(abs(span) // timedelta(milliseconds=1), 1000)
    sign = "-" * (span < timedelta())
    return f"{sign}{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}.{ms:03}"


def minutes(count: float) -> str:
    return as_span(timedelta(minutes=int(count)))


def id_of_name(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:12]


def id_of_language(key: str) -> str:
    return LANGUAGES[key].icpc_code or key
