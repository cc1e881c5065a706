"""The job of storing the marks that new verdicts have earned. One serves a whole class's rush."""

from datetime import timedelta

from django.db.models import F
from django.db.models.functions import Now

from grader.slot import Slot
from judge.classes.models import Assignment
from judge.judging.jobs import lms
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Rows
from judge.marking import gradebook, marks

DELAY = timedelta(seconds=3)

STORE = JobKind("store_marks", Priority.EXPLAINING, Rows(Assignment.objects.all()))


def request(assignment: Assignment) -> None:
    """Call it in the transaction that may change a mark."""
    # The update locks a waiting job, so that no worker takes it before this change can be seen.
    if not STORE.jobs_on(assignment).filter(token="").update(subject=F("subject")):
        STORE.new(assignment, due_at=Now() + DELAY).save()


def perform(job: Job, assignment: Assignment, slot: Slot) -> None:
    with leases.finishing(job):
        is_early = gradebook.sent_for(assignment).filter(current__verdict="").exists()
        marks.catch_up(assignment)
        lms.request(assignment)
        if is_early:
            request(assignment)


HANDLER = Handler(STORE, perform)
