"""Where a queued submission stands."""

import functools
import time
from dataclasses import dataclass

from judge.judging.models import Job, Priority
from judge.judging.queue.capacity import any_worker_alive


@dataclass(frozen=True)
class Line:
    # By the submission's id. The next to be graded has 1.
    places: dict[int, int]
    has_worker: bool

    def words_for(self, submission_id: int) -> str:
        if not self.has_worker:
            return "No worker is running. Your submission is kept, and is graded when one starts."
        place = self.places.get(submission_id)
        return "" if place is None else "next in line" if place == 1 else f"number {place} in line"


def line_now() -> Line:
    waiting = Job.objects.filter(token="", priority__lte=Priority.PRACTICE)
    ids = waiting.order_by("priority", "turn", "id").values_list("judging__submission", flat=True)
    places = {each: place for place, each in enumerate(ids, 1) if each}
    return Line(places, any_worker_alive())


@functools.lru_cache(maxsize=1)
def line_in(second: int) -> Line:
    return line_now()


def recent_words_for(submission_id: int) -> str:
    """A submission's place in line, in words. All live pages share one query a second."""
    return line_in(int(time.monotonic())).words_for(submission_id)
