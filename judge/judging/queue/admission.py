"""What a user's work has to meet before it is queued: its language, its source and their limits."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.utils import timezone

from grader.languages.catalog import PYTHON
from grader.languages.source import SourceError, clean_source
from judge.accounts.models import User
from judge.judging.queue.capacity import offered_languages
from judge.submissions.models import Submission
from problems.models import Problem

WINDOWS = {"a minute": timedelta(minutes=1), "an hour": timedelta(hours=1)}
QUOTA_PERIOD = timedelta(days=1)
RETRY_QUEUED_S = 5


class SubmissionRefused(Exception):
    """A submission, run or explanation was not queued. The message is fit to show to the user."""


class TooManySubmissions(SubmissionRefused):
    def __init__(self, limit: str, wait_s: int, when: str = "") -> None:
        wait = f"{wait_s} s" if wait_s <= 120 else f"{math.ceil(wait_s / 60)} min"
        super().__init__(f"The limit is {limit}. Try again {when or f'in {wait}'}.")
        self.wait_s = wait_s


def check_language(problem: Problem, language: str) -> None:
    if language != PYTHON.key and language not in (offered := offered_languages()):
        raise SubmissionRefused(f"That language is not offered here. Use {', '.join(offered)}.")
    if not problem.revision.allows(language):
        allowed = ", ".join(problem.revision.solution_languages)
        raise SubmissionRefused(f"This problem may be solved only in {allowed}.")


def admitted_source(problem: Problem, language: str, source: str) -> str:
    check_language(problem, language)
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


def check_queued(user: User, count: int, name: str) -> None:
    if count >= (limit := settings.CAIRN.max_queued) and not user.is_admin:
        raise TooManySubmissions(
            f"{limit} {name} of yours in the queue", RETRY_QUEUED_S, "once one of them is done"
        )


@dataclass(frozen=True)
class Recent:
    """What someone has submitted in the last day, from one query."""

    in_a_minute: int
    unfinished: int
    stored_bytes: int
    first_at: datetime | None
    last_at: datetime | None

    @classmethod
    def of(cls, user: User) -> "Recent":
        now = timezone.now()
        own = Submission.objects.filter(user=user, created_at__range=(now - QUOTA_PERIOD, now))
        sums = own.aggregate(
            in_a_minute=Count("pk", filter=Q(created_at__gt=now - WINDOWS["a minute"])),
            unfinished=Count("pk", filter=Q(current__verdict="")),
            stored_bytes=Sum("current__stored_bytes", default=0),
            first_at=Min("created_at"),
            last_at=Max("created_at"),
        )
        return cls(**sums)

    def check(self, user: User) -> None:
        site = settings.CAIRN
        if self.in_a_minute >= site.submissions_per_minute:
            check_rate(user, user.submissions.all(), site.submissions_per_minute, "submissions")
        check_queued(user, self.unfinished, "submissions")
        if self.first_at and self.stored_bytes >= site.quota_mib << 20 and not user.is_admin:
            wait = self.first_at + QUOTA_PERIOD - timezone.now()
            limit = f"{site.quota_mib} MiB of submissions and their results a day"
            raise TooManySubmissions(limit, max(1, math.ceil(wait.total_seconds())))
