"""What a user's work has to meet before it is queued: its language, its source and their rate."""

import math
from datetime import timedelta
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from grader.languages.catalog import PYTHON
from grader.languages.source import SourceError, clean_source
from judge.accounts.models import User
from judge.judging.queue.capacity import offered_languages
from problems.models import Problem

WINDOWS = {"a minute": timedelta(minutes=1), "an hour": timedelta(hours=1)}


class SubmissionRefused(Exception):
    """A submission, run or explanation was not queued. The message is fit to show to the user."""


class TooManySubmissions(SubmissionRefused):
    def __init__(self, limit: str, wait_s: int) -> None:
        wait = f"{wait_s} s" if wait_s <= 120 else f"{math.ceil(wait_s / 60)} min"
        super().__init__(f"The limit is {limit}. Try again in {wait}.")
        self.wait_s = wait_s


def admitted_source(problem: Problem, language: str, source: str) -> str:
    if language != PYTHON.key and language not in (offered := offered_languages()):
        raise SubmissionRefused(f"That language is not offered here. Use {', '.join(offered)}.")
    if not problem.revision.allows(language):
        allowed = ", ".join(problem.revision.solution_languages)
        raise SubmissionRefused(f"This problem may be solved only in {allowed}.")
    try:
        return clean_source(source)
    except SourceError as error:
        raise SubmissionRefused(str(error)) from None


def lock(user: User) -> None:
    """Locks the user's row, so that two requests sent at once cannot each miss the other."""
    if connection.features.has_select_for_update:  # SQLite has only one writer.
        User.objects.select_for_update(no_key=True).values_list("pk").get(pk=user.pk)


def check_rate(
    user: User, sent: QuerySet[Any], limit: int, name: str, window: str = "a minute"
) -> None:
    if user.is_admin:
        return
    times = sent.order_by("-pk").values_list("created_at", flat=True)
    for oldest in times[limit - 1 : limit]:
        wait = oldest + WINDOWS[window] - timezone.now()
        # A longer wait means that the clock has been set back since.
        if timedelta() < wait <= WINDOWS[window]:
            raise TooManySubmissions(f"{limit} {name} {window}", math.ceil(wait.total_seconds()))
