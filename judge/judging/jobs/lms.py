"""The job of sending an assignment's marks to its LMS, again and again until they arrive."""

from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Now
from django.urls import reverse

from grader.slot import Slot
from judge.access.classes import teachers_of
from judge.changes.notices import tell
from judge.classes.models import Assignment
from judge.infra import clock
from judge.judging.long_jobs.slicer import Slicer
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Rows
from judge.lms import scores
from judge.lms.models import Column

# The pause after each failure in a row. After the last, only a teacher or a new mark tries again.
PAUSES = [timedelta(minutes=each) for each in (1, 5, 15, 60, 240, 720, 1440, 1440, 1440)]
FAILURES_BEFORE_TELLING = 3

SEND = JobKind("send_marks", Priority.EXPLAINING, Rows(Column.objects.all()))


@transaction.atomic
def request(assignment: Assignment) -> None:
    """Has the assignment's new marks sent now, if it has a column, even if a retry is waiting."""
    for column in Column.objects.filter(assignment=assignment, course__platform__is_active=True):
        waiting = SEND.jobs_on(column).filter(token="")
        if not waiting.update(priority=SEND.priority, due_at=Now()):
            SEND.enqueue(column)


def perform(job: Job, column: Column, slot: Slot) -> None:
    # Two at once could leave the LMS with the older mark. If both wait, they wait unequally.
    if other := SEND.jobs_on(column).exclude(token="").exclude(pk=job.pk).first():
        return leases.put_back(job, "", leases.MAX_DELAY / (1 if other.pk < job.pk else 2), 0)
    is_active = column.course.platform.is_active
    error = scores.send(column, job.created_at, Slicer(job, slot).before_piece) if is_active else ""
    with leases.finishing(job):
        conclude(column, error)


def conclude(column: Column, error: str) -> None:
    own = Column.objects.filter(pk=column.pk)
    if not error:
        own.update(failures=0, error="", retry_at=None)
        return
    failures, now = column.failures + 1, clock.now()
    pause = PAUSES[column.failures] if column.failures < len(PAUSES) else None
    if column.retry_at and now < column.retry_at:
        # A new mark has brought this try forward. A class at work must not use up the retries.
        failures, pause = column.failures, column.retry_at - now
    own.update(failures=failures, error=error, retry_at=pause and now + pause)
    if pause and not SEND.jobs_on(column).filter(token="").exists():
        # Only jobs of this priority can wait for long.
        SEND.new(column, priority=Priority.CLEANING, due_at=Now() + pause).save()
    if column.failures < failures == FAILURES_BEFORE_TELLING:
        classroom = column.assignment.classroom
        text = f"Marks for {column.assignment} have not reached {column.course.platform}."
        tell(teachers_of(classroom), text, reverse("lms:course", args=[classroom.pk]))


def give_up(column: Column, error: str) -> None:
    conclude(column, "Cairn failed. The cause is in the site's log.")


HANDLER = Handler(SEND, perform, give_up)
