"""Does jobs of every kind, and decides what becomes of one that fails."""

import functools
import logging
import pkgutil
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from importlib import import_module
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.utils import timezone

from grader.sandbox.errors import SandboxError
from grader.sandbox.libraries import modules_of
from grader.slot import Slot
from grader.tools import ToolError
from judge.infra.outages import outage_behind
from judge.judging import jobs
from judge.judging.authoring import damage
from judge.judging.long_jobs.slicer import Paused
from judge.judging.models import Job
from judge.judging.queue import leases, shares
from judge.judging.queue.capacity import modules_by_worker
from judge.judging.queue.kinds import Handler
from judge.judging.tasks import wake_a_worker
from problems.definition import ProblemError
from problems.storage.store import DamagedFile

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 4
RETRY_DELAY = timedelta(seconds=2)
# An outage costs a job no attempt until it is this old.
OUTLASTS = timedelta(hours=6)
# So that nobody starves, a worker that is never idle takes an overdue job this often.
OVERDUE_EVERY_S = 5


def handlers() -> dict[str, Handler[Any]]:
    names = (each.name for each in pkgutil.iter_modules(jobs.__path__, f"{jobs.__name__}."))
    return {each.kind.key: each for each in (import_module(name).HANDLER for name in names)}


HANDLERS = handlers()


class Runner:
    """Does jobs in one slot, and notes whose work used it."""

    def __init__(self, slot: Slot, languages: Collection[str]) -> None:
        self.slot = slot
        self.languages = languages
        # The heartbeat renews it.
        self.held: Job | None = None
        self.overdue_at: float | None = None
        self.last_overdue = self.last_priority = 0

    @property
    def modules(self) -> list[str]:
        return modules_of(self.slot.host.libraries)

    def claim(self) -> Job | None:
        now = time.monotonic()
        if self.overdue_at is not None and now > self.overdue_at:
            self.overdue_at = None
            served = self.last_overdue, self.last_priority
            if job := leases.claim_overdue(self.languages, self.modules, *served):
                self.last_overdue = job.priority
                return job
        job = leases.claim(self.languages, self.modules)
        self.overdue_at = (self.overdue_at or now + OVERDUE_EVERY_S) if job else None
        return job

    def run_next(self) -> bool:
        self.held = job = self.claim()
        if job is None:
            let_go()
            return False
        self.last_priority = job.priority
        started, slept_s = time.monotonic(), self.slot.slept_s
        try:
            perform(job, self.slot)
        except Exception:
            self.held = None
            raise
        # Not in a `finally`: a worker that is told to stop hands back the job that it still holds.
        self.held = None
        shares.charge(job, time.monotonic() - started, self.slot.slept_s - slept_s)
        return True


def let_go() -> None:
    for handler in HANDLERS.values():
        handler.let_go()


def subject_of(job: Job) -> object:
    """What the job is about, or None if that has been deleted, which leaves nothing to do."""
    try:
        return HANDLERS[job.kind].kind.subjects.subject_of(job)
    except ObjectDoesNotExist:
        return None


def reset(job: Job) -> None:
    if (subject := subject_of(job)) is not None:
        HANDLERS[job.kind].reset(subject)


def perform(job: Job, slot: Slot) -> None:
    outer, slot.on_lacking = slot.on_lacking, functools.partial(pass_on_if_another_has, job)
    try:
        if (subject := subject_of(job)) is None:
            leases.held(job).delete()
        else:
            HANDLERS[job.kind].perform(job, subject, slot)
    except Paused:
        pass
    except leases.LeaseLost:
        logger.warning("%s: its lease ran out, so this attempt is dropped", job)
    except leases.ForAnotherWorker as needs:
        leases.held(job).update(modules=" ".join(sorted(needs.modules)))
        hand_back(job)
    except DamagedFile as error:
        # Once more, as the first record may have gone with the job's transaction.
        damage.record(error)
        # Only admins read why a submission failed. A draft's authors read the rest.
        reason = damage.describe(error, "" if job.judging_id else job.subject)
        # Its disk may only be unmounted for a moment.
        fail(job, reason, RETRY_DELAY * job.attempts)
    except Exception as error:
        if isinstance(error, DatabaseError):
            connection.close()
        if (cause := outage_behind(error)) and timezone.now() - job.created_at < OUTLASTS:
            job.attempts -= 1
            fail(job, f"{cause} ({error})", RETRY_DELAY)
        elif isinstance(error, SandboxError | ToolError | ProblemError | OSError):
            fail(job, str(error), RETRY_DELAY * job.attempts)
        else:
            logger.exception("%s failed", job)
            fail(job, f"{type(error).__name__}: {error}", RETRY_DELAY * job.attempts)
    finally:
        slot.on_lacking = outer


def pass_on_if_another_has(job: Job, lacking: set[str]) -> None:
    """Only reading a job's programs shows what they import, so a worker finds that out for all."""
    known = set(job.modules.split())
    for own in modules_by_worker():
        if known <= own and (lacking & own) - known:
            raise leases.ForAnotherWorker(known | (lacking & own))


def fail(job: Job, error: str, delay: timedelta) -> None:
    with suppress(leases.LeaseLost):
        if job.is_helper:
            # The judging's own job comes to the same tests.
            leases.held(job).delete()
        elif job.attempts >= MAX_ATTEMPTS:
            with leases.finishing(job):
                if (subject := subject_of(job)) is not None:
                    HANDLERS[job.kind].give_up(subject, error)
            logger.error("%s: given up after %d attempts: %s", job, job.attempts, error)
        else:
            with leases.holding(job):
                reset(job)
                leases.put_back(job, error, delay, job.attempts)
            logger.warning("%s: will be tried again: %s", job, error)


def hand_back(job: Job) -> None:
    """Returns a job to the queue, as when its worker stops. The attempt does not count."""
    with suppress(leases.LeaseLost), leases.holding(job):
        if job.is_helper:
            leases.held(job).delete()
            return
        reset(job)
        leases.put_back(job, job.last_error, timedelta(), job.attempts - 1)
        transaction.on_commit(wake_a_worker)


def sweep() -> None:
    """Takes jobs back from workers that have gone silent."""
    for job in leases.expired():
        with transaction.atomic():
            # Its holder may have renewed the lease since it was listed, or hang with it locked.
            if (
                leases.expired()
                .select_for_update(skip_locked=True)
                .filter(pk=job.pk, token=job.token)
                .first()
            ):
                fail(job, "its worker stopped answering", timedelta())
