"""How a worker takes a job and holds it. The database's clock times the leases.

That clock can be set back. A time further ahead than any that the queue writes was written before
such a step, and counts as past.
"""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Now

from judge.infra.queries import built_once
from judge.judging.models import LEASE, Job, Priority, Worker
from judge.judging.queue.capacity import modules_by_worker
from judge.judging.queue.shares import ORDER

# How far ahead a retry, and the daily cleaning, can be due.
MAX_DELAY, MAX_CLEANING_DELAY = timedelta(seconds=10), timedelta(days=2)
OVERDUE = timedelta(seconds=30)


class LeaseLost(Exception):
    """The job has been given to another worker, or has ended."""


class ForAnotherWorker(Exception):
    """The job needs these modules, which this worker lacks and another has."""

    def __init__(self, modules: set[str]) -> None:
        self.modules = modules


def is_due() -> Q:
    is_left_behind = Q(due_at__gt=Now() + MAX_DELAY, priority__lt=Priority.CLEANING)
    return Q(due_at__lte=Now()) | is_left_behind | Q(due_at__gt=Now() + MAX_CLEANING_DELAY)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(is_due(), token="").order_by(*ORDER)


# Built once, as every idle worker asks twice a heartbeat.
ANY_WAITING = Job.objects.filter(is_due(), token="")


def is_any_waiting() -> bool:
    return ANY_WAITING.exists()


def claimable(
    languages: Collection[str], modules: Collection[str] = (), own: Job | None = None
) -> QuerySet[Job]:
    """The jobs that a worker with these languages and modules may take now, in their order.

    Given the job that it holds, they are as they would be if it paused that.
    """
    is_own = Q(pk=own.pk) if own else Q()
    workers = list(Worker.objects.alive().values_list("languages", flat=True))
    # A job in a language that no worker has is taken all the same, so that it ends.
    elsewhere = {key for each in workers for key in each} - set(languages)
    jobs = Job.objects.filter(is_due() & Q(token="") | is_own).order_by(*ORDER)
    jobs = jobs.exclude(language__in=elsewhere)
    for needs in set(jobs.exclude(modules="").values_list("modules", flat=True)):
        wanted = set(needs.split())
        if not wanted <= set(modules) and any(wanted <= own for own in modules_by_worker()):
            jobs = jobs.exclude(modules=needs)
    # Explanations never take every one of several workers, and nor does background work.
    for long in (Q(priority=Priority.EXPLAINING), Q(priority__gte=Priority.BACKGROUND)):
        if Job.objects.filter(long, ~is_own).exclude(token="").count() >= max(1, len(workers) - 1):
            jobs = jobs.exclude(long)
    return jobs


def first_of(jobs: QuerySet[Job]) -> QuerySet[Job]:
    """Sorts the jobs alone, and joins only the first to what grading it needs."""
    first = Job.objects.filter(pk=Subquery(jobs.values("pk")[:1]))
    return first.select_related("judging__submission", "judging__revision")


@built_once
def first_waiting() -> QuerySet[Job]:
    return first_of(waiting())


def next_job(languages: Collection[str], modules: Collection[str]) -> Job | None:
    job = next(iter(first_waiting()), None)
    if job is None:
        return None
    is_short = job.priority < Priority.EXPLAINING or job.is_helper
    if is_short and job.language in languages and set(job.modules.split()) <= set(modules):
        return job
    return first_of(claimable(languages, modules)).first()


def claim(languages: Collection[str], modules: Collection[str] = ()) -> Job | None:
    while job := next_job(languages, modules):
        if take(job):
            return job
    return None


def claim_overdue(
    languages: Collection[str], modules: Collection[str], after: int, just_served: int
) -> Job | None:
    """Claims the first job of a priority that more urgent work has kept waiting for long.

    Such priorities take turns: it is the next one after `after`. That of the worker's last job
    has just had its turn, as when a long job has paused for an urgent one.
    """
    jobs = claimable(languages, modules)
    most_urgent = jobs.values_list("priority", flat=True).first() or 0
    old = jobs.filter(priority__gt=most_urgent, created_at__lt=Now() - OVERDUE)
    starved = set(old.order_by().values_list("priority", flat=True).distinct())
    starved -= {Priority.HELPING, just_served}
    if not starved:
        return None
    chosen = min(starved, key=lambda each: (each <= after, each))
    job = first_of(jobs.filter(priority=chosen)).first()
    return job if job and take(job) else None


def take(job: Job) -> bool:
    """Of several workers that saw the same job, one finds it still as it was."""
    as_seen = Job.objects.filter(pk=job.pk, claims=job.claims)
    job.token, job.claims, job.attempts = secrets.token_hex(16), job.claims + 1, job.attempts + 1
    taken = {"token": job.token, "claims": job.claims, "attempts": job.attempts}
    return bool(as_seen.update(due_at=Now() + LEASE, **taken))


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
    with transaction.atomic():
        if not held(job).delete()[0]:
            raise LeaseLost
        yield


def put_back(job: Job, error: str, delay: timedelta, attempts: int) -> None:
    # SQLite compares times as text, and a sum gains digits: now + 0 would sort after now.
    due_at = Now() + min(delay, MAX_DELAY) if delay else Now()
    held(job).update(
        token="", tests=[], doing="", due_at=due_at, last_error=error, attempts=attempts
    )


def pause(job: Job) -> None:
    """Gives the worker back after a slice. Call it in the transaction that stores the slice."""
    put_back(job, "", timedelta(), attempts=0)


def expired() -> QuerySet[Job]:
    return Job.objects.exclude(token="").exclude(due_at__range=(Now(), Now() + 2 * LEASE))
