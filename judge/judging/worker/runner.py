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
from judge.infra.outages import outage_behind
from judge.judging import jobs
from judge.judging.authoring import damage
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.capacity import modules_by_worker
from judge.judging.queue.kinds import GiveWay, Handler
from judge.judging.tasks import wake_a_worker
from problems.definition import ProblemError
from problems.storage.store import DamagedFile

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 4
RETRY_DELAY = timedelta(seconds=2)
# An outage costs a job no attempt until it is this old.
OUTLASTS = timedelta(hours=6)
# A submission that takes longer than this lets other people's jobs run between its tests.
FAIR_SHARE_S = 2
MAX_NESTED = 4


def handlers() -> dict[str, Handler[Any]]:
    names = (each.name for each in pkgutil.iter_modules(jobs.__path__, f"{jobs.__name__}."))
    return {each.kind.key: each for each in (import_module(name).HANDLER for name in names)}


HANDLERS = handlers()


class Runner:
    """Does jobs in one slot. Between its runs, a long job gives way to more urgent ones."""

    def __init__(self, slot: Slot, languages: Collection[str]) -> None:
        self.slot = slot
        self.languages = languages
        # Innermost last. The heartbeat renews them all.
        self.held: list[Job] = []

    @property
    def modules(self) -> list[str]:
        return modules_of(self.slot.host.libraries)

    def run_next(self, ahead_of: int = max(Priority) + 1, not_of: Collection[int] = ()) -> bool:
        job = leases.claim(self.languages, ahead_of, not_of, self.modules)
        if job is None:
            return False
        self.held.append(job)
        started = time.monotonic()
        try:
            perform(job, self.slot, lambda: self.give_way(job, started))
        except Exception:
            self.held.pop()
            raise
        # Not in a `finally`: a worker that is told to stop hands back the jobs still listed.
        self.held.pop()
        return True

    def give_way(self, job: Job, started: float) -> None:
        if job.priority > Priority.PRACTICE:
            while self.run_next(min(job.priority, Priority.BACKGROUND)):
                pass
        elif time.monotonic() - started > FAIR_SHARE_S and len(self.held) < MAX_NESTED:
            users = [each.user_id for each in self.held if each.user_id]
            self.run_next(Priority.PRACTICE + 1, not_of=users)


def subject_of(job: Job) -> object:
    """What the job is about, or None if that has been deleted, which leaves nothing to do."""
    try:
        return HANDLERS[job.kind].kind.subjects.subject_of(job)
    except ObjectDoesNotExist:
        return None


def reset(job: Job) -> None:
    if (subject := subject_of(job)) is not None:
        HANDLERS[job.kind].reset(subject)


def perform(job: Job, slot: Slot, give_way: GiveWay = lambda: None) -> None:
    outer, slot.on_lacking = slot.on_lacking, functools.partial(pass_on_if_another_has, job)
    try:
        if (subject := subject_of(job)) is None:
            leases.held(job).delete()
        else:
            HANDLERS[job.kind].perform(job, subject, slot, give_way)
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
        elif isinstance(error, SandboxError | ProblemError | OSError):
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
        if job.attempts >= MAX_ATTEMPTS:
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
