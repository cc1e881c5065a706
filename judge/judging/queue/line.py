"""Where a queued submission stands."""

import functools
import time
from dataclasses import dataclass, field
from datetime import timedelta

from django.db.models import Exists, Q, QuerySet
from django.db.models.functions import Now

from judge.infra.queries import built_once
from judge.judging.models import Job, Priority, Worker
from judge.judging.queue.capacity import any_worker_alive
from judge.judging.queue.shares import ORDER


@dataclass(frozen=True)
class Line:
    # By the submission's id. The next to be graded has 1.
    places: dict[int, int]
    has_worker: bool
    doings: dict[int, str] = field(default_factory=dict)

    def words_for(self, submission_id: int) -> str:
        if not self.has_worker:
            return "No worker is running. Your submission is kept, and is graded when one starts."
        if doing := self.doings.get(submission_id):
            return doing
        place = self.places.get(submission_id)
        return "" if place is None else "next in line" if place == 1 else f"number {place} in line"


# Between two slices a job waits for an instant, which is no news.
IS_WAITING = Q(claims=0) | Q(due_at__lt=Now() - timedelta(seconds=1))


@built_once
def jobs_in_line() -> QuerySet[Job, tuple[int | None, str, bool]]:
    return (
        Job.objects.filter(IS_WAITING & Q(token="") | ~Q(doing=""), priority__lte=Priority.PRACTICE)
        .order_by(*ORDER)
        .values_list("judging__submission", "doing", Exists(Worker.objects.alive()))
    )


def line_now() -> Line:
    rows = list(jobs_in_line())
    waiting = (each for each, doing, _ in rows if not doing)
    places = {each: place for place, each in enumerate(waiting, 1) if each}
    doings = {each: doing for each, doing, _ in rows if each and doing}
    return Line(places, rows[0][2] if rows else any_worker_alive(), doings)


@functools.lru_cache(maxsize=1)
def line_in(second: int) -> Line:
    return line_now()


def recent_words_for(submission_id: int) -> str:
    """A submission's place in line, in words. All live pages share one query a second."""
    return line_in(int(time.monotonic())).words_for(submission_id)
