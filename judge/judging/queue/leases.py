"""How a worker takes a job and holds it. The database's clock times the leases.

That clock can be set back. A time further ahead than any that the queue writes was written before
such a step, and counts as past.
"""

import secrets
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from judge.judging.models import LEASE, Job, Priority, Worker
from judge.judging.queue.capacity import modules_by_worker
from problems.definition import OnProgress

# Tests take milliseconds, and a write for each would cost more than they do.
PROGRESS_INTERVAL_S = 0.1
# How far ahead a retry, and the daily cleaning, can be due.
MAX_DELAY, MAX_CLEANING_DELAY = timedelta(seconds=10), timedelta(days=2)


class LeaseLost(Exception):
    """The job has been given to another worker, or has ended."""


class ForAnotherWorker(Exception):
    """The job needs these modules, which this worker lacks and another has."""

    def __init__(self, modules: set[str]) -> None:
        self.modules = modules


def is_due() -> Q:
    is_left_behind = Q(due_at__gt=Now() + MAX_DELAY, priority__lt=Priority.CLEANING)
    return Q(due_at__lte=Now()) | is_left_behind | Q(due_at__gt=Now() + MAX_CLEANING_DELAY)


def claimable(languages: Collection[str], modules: Collection[str] = ()) -> QuerySet[Job]:
    """The jobs that a worker with these languages and modules may take now, in their order."""
    jobs = Job.objects.filter(is_due(), token="").order_by("priority", "turn", "id")
    first = jobs.values_list("priority", "language", "modules").first()
    if first is None:
        return jobs.none()
    if first[0] < Priority.EXPLAINING and first[1] in languages and not first[2]:
        return jobs
    workers = list(Worker.objects.alive().values_list("languages", flat=True))
    # A job in a language that no worker has is taken all the same, so that it ends.
    jobs = jobs.exclude(language__in={key for each in workers for key in each} - set(languages))
    for needs in set(jobs.exclude(modules="").values_list("modules", flat=True)):
        wanted = set(needs.split())
        if not wanted <= set(modules) and any(wanted <= own for own in modules_by_worker()):
            jobs = jobs.exclude(modules=needs)
    # Explanations never take every one of several workers, and nor does background work.
    for long in (Q(priority=Priority.EXPLAINING), Q(priority__gte=Priority.BACKGROUND)):
        if Job.objects.filter(long).exclude(token="").count() >= max(1, len(workers) - 1):
            jobs = jobs.exclude(long)
    return jobs


def claim(
    languages: Collection[str],
    ahead_of: int = max(Priority) + 1,
    not_of: Collection[int] = (),
    modules: Collection[str] = (),
) -> Job | None:
    while (
        job := claimable(languages, modules)
        .filter(priority__lt=ahead_of)
        .exclude(user__in=not_of)
        .first()
    ):
        token = secrets.token_hex(16)
        # Of several workers that saw the same job, one update finds it still waiting.
        waiting = Job.objects.filter(pk=job.pk, token="", attempts=job.attempts)
        if waiting.update(token=token, due_at=Now() + LEASE, attempts=F("attempts") + 1):
            job.token, job.attempts = token, job.attempts + 1
            return job
    return None


def held(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, token=job.token)


def renew(job: Job) -> bool:
    return bool(held(job).update(due_at=Now() + LEASE))


@contextmanager
def holding(job: Job) -> Iterator[None]:
    """A transaction that keeps the job's lease throughout. Raises LeaseLost if it is gone."""
    with transaction.atomic():
        if not renew(job):
            raise LeaseLost
        yield


@contextmanager
def finishing(job: Job) -> Iterator[None]:
    """Like holding(), but also ends the job, so its result and its end are committed together."""
    with holding(job):
        yield
        held(job).delete()


def reporter(
    job: Job, give_way: Callable[[], None], write: Callable[[str, int], object]
) -> OnProgress:
    """A progress callback that now and then calls `write(doing, percent)`, and gives way."""
    written_at = 0.0

    def on_progress(doing: str, done: int, total: int) -> None:
        nonlocal written_at
        if time.monotonic() - written_at > PROGRESS_INTERVAL_S:
            with holding(job):
                write(doing, min(99, 100 * done // total))
            give_way()
            written_at = time.monotonic()

    return on_progress


def put_back(job: Job, error: str, delay: timedelta, attempts: int) -> None:
    # SQLite compares times as text, and a sum gains digits: now + 0 would sort after now.
    due_at = Now() + min(delay, MAX_DELAY) if delay else Now()
    held(job).update(token="", due_at=due_at, last_error=error, attempts=attempts)


def expired() -> QuerySet[Job]:
    return Job.objects.exclude(token="").exclude(due_at__range=(Now(), Now() + 2 * LEASE))
