"""Shares the workers among people: within a priority, whoever has used least lately goes first.

A turn is a moment, in milliseconds. A job's own turn is when it was queued, and using a worker puts
its user's turn back. A job goes by the later of the two. As turns are moments, the newest jobs
end up behind any that has waited, so nobody waits for ever.
"""

import time

from django.db.models import F, Value
from django.db.models.functions import Coalesce, Greatest, Least

from judge.judging.models import Job, Priority, Usage

# Each job that someone already has waiting puts their next one back by this.
SPACING_MS = 10_000
# A second of use puts its user back by this.
MS_FOR_A_SECOND = 10_000
# A job keeps its place for this much use, so that a backlog of usual ones is done in order.
FREE_S = 2
MAX_SETBACK_MS = 600_000
# A program that sleeps holds a worker, and has no honest reason to.
SLEEP_WEIGHT = 3
# Less than this is not worth a write.
MIN_CHARGE_S = 0.25
# Explanations and authors' work must not put the same person's submissions back.
CHARGED = (Priority.CONTEST, Priority.PRACTICE, Priority.TRACING, Priority.HELPING)

ORDER = ("priority", Greatest("turn", Coalesce("user__usage__turn", "turn")), "turn", "id")


def turn_behind(own_jobs: int) -> int:
    return time.time_ns() // 1_000_000 + SPACING_MS * own_jobs


def charge(job: Job, held_s: float, slept_s: float) -> None:
    if job.user_id is None or job.priority not in CHARGED or held_s < MIN_CHARGE_S:
        return
    now = turn_behind(0)
    start = min(job.turn, now) - FREE_S * MS_FOR_A_SECOND
    setback = round((held_s + (SLEEP_WEIGHT - 1) * slept_s) * MS_FOR_A_SECOND)
    turn = Least(Greatest(F("turn"), Value(start)) + setback, Value(now + MAX_SETBACK_MS))
    own = Usage.objects.filter(user=job.user_id)
    if not own.update(turn=turn):
        Usage.objects.bulk_create([Usage(user_id=job.user_id, turn=0)], ignore_conflicts=True)
        own.update(turn=turn)
