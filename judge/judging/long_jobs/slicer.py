"""Cuts a long job into slices. After each, the job gives its worker to any that is ahead of it."""

import time
from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from grader.languages.catalog import LANGUAGES
from grader.sandbox.libraries import modules_of
from grader.slot import Slot
from judge.judging import slices
from judge.judging.models import Job
from judge.judging.queue import leases
from judge.judging.queue.shares import turn_behind

# Steps take milliseconds, and a write for each would cost more than they do.
PROGRESS_INTERVAL_S = 0.1
# A claim's first slice lasts at least this many times as long as getting back to its place did.
CATCH_UP_FACTOR = 1
# After this much of the workers, a job goes behind the others of its priority. It is more than an
# explanation usually takes, so a backlog of those is done in order.
TURN_S = 15

# Given what is being done and the percentage.
WriteProgress = Callable[[str, int], object]


def progress_in(rows: QuerySet[Any]) -> WriteProgress:
    return lambda doing, percent: rows.update(doing=doing, percent=percent)


class Paused(Exception):
    """The job's progress is stored, and it is back in the queue."""


class Slicer:
    """For a job that stores each piece of its work itself. For others, see logbook.py."""

    def __init__(self, job: Job, slot: Slot, write: WriteProgress = lambda *_: None) -> None:
        self.job, self.slot, self.write = job, slot, write
        self.began_at = time.monotonic()
        # None until the first piece of new work.
        self.ends_at: float | None = None
        self.written_at = 0.0

    def report(self, doing: str, done: int, total: int) -> None:
        if time.monotonic() - self.written_at > PROGRESS_INTERVAL_S:
            with leases.holding(self.job):
                self.write(doing, min(99, 100 * done // total))
            self.written_at = time.monotonic()

    def before_piece(self) -> None:
        """Call it before each piece of new work. From the second on, it may raise Paused."""
        now = time.monotonic()
        if self.ends_at is None:
            self.ends_at = now + max(slices.SLICE_S, CATCH_UP_FACTOR * (now - self.began_at))
        elif now > self.ends_at:
            self.end_slice()

    def end_slice(self, store: Callable[[], object] = lambda: None) -> None:
        job = self.job
        job.attempts, job.held_s = 1, job.held_s + time.monotonic() - self.began_at
        if is_turn_over := job.held_s > TURN_S:
            job.turn, job.held_s = max(job.turn, turn_behind(0)), 0
        with leases.holding(job):
            store()
            leases.held(job).update(attempts=job.attempts, turn=job.turn, held_s=job.held_s)
            if is_pausing := leases.is_any_waiting() and (is_turn_over or self.is_outranked()):
                leases.pause(job)
        if is_pausing:
            raise Paused
        self.began_at = time.monotonic()
        self.ends_at = self.began_at + slices.SLICE_S

    def is_outranked(self) -> bool:
        line = leases.claimable(LANGUAGES, modules_of(self.slot.host.libraries), self.job)
        return line.values_list("pk", flat=True).first() != self.job.pk
