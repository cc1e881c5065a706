"""Does jobs of every kind, and decides what becomes of one that fails."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import DatabaseError, connection, transaction

from grader.sandbox.errors import SandboxError
from grader.slot import Slot
from judge.judging import grading, library, queue
from judge.judging.models import Job, Kind
from problems.definition import ProblemError

logger = logging.getLogger(__name__)

MOST_ATTEMPTS = 4
RETRY_DELAY = timedelta(seconds=2)


@dataclass(frozen=True)
class Handler:
    # Ends the job with queue.finishing(), or raises.
    run: Callable[[Job, Slot], None]
    # Both are called while the job is held: to undo half-done work, and to record the failure.
    reset: Callable[[Job], None] = lambda job: None
    give_up: Callable[[Job, str], None] = lambda job, error: None


HANDLERS = {
    Kind.JUDGE: Handler(grading.run, grading.reset, grading.give_up),
    Kind.BUILD_BUNDLED: Handler(library.run),
}


def perform(job: Job, slot: Slot) -> None:
    try:
        HANDLERS[Kind(job.kind)].run(job, slot)
    except queue.LeaseLost:
        logger.warning("%s: its lease ran out, so this attempt is dropped", job)
    except (SandboxError, ProblemError, OSError) as error:
        fail(job, str(error), RETRY_DELAY * job.attempts)
    except Exception as error:
        if isinstance(error, DatabaseError):
            connection.close()
        logger.exception("job %d failed", job.pk)
        fail(job, f"{type(error).__name__}: {error}", RETRY_DELAY * job.attempts)


def fail(job: Job, error: str, delay: timedelta) -> None:
    handler = HANDLERS[Kind(job.kind)]
    with suppress(queue.LeaseLost):
        if job.attempts >= MOST_ATTEMPTS:
            with queue.finishing(job):
                handler.give_up(job, error)
            logger.error("%s: given up after %d attempts: %s", job, job.attempts, error)
        else:
            with queue.holding(job):
                handler.reset(job)
                queue.put_back(job, error, delay, job.attempts)
            logger.warning("%s: will be tried again: %s", job, error)


def hand_back(job: Job) -> None:
    """For a worker that is told to stop. The attempt does not count."""
    with suppress(queue.LeaseLost), queue.holding(job):
        HANDLERS[Kind(job.kind)].reset(job)
        queue.put_back(job, job.last_error, timedelta(), job.attempts - 1)
        transaction.on_commit(queue.wake_a_worker)


def sweep() -> None:
    """Takes jobs back from workers that have gone silent."""
    for job in queue.expired():
        with transaction.atomic():
            # Its holder may have renewed the lease since it was listed.
            if queue.expired().select_for_update().filter(pk=job.pk, token=job.token).first():
                fail(job, "its worker stopped answering", timedelta())
