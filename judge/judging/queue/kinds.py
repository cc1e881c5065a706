"""Kinds of job: what each is about, how it is queued, and what a worker does with it."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Generic, Protocol, TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet

from grader.slot import Slot
from judge.accounts.models import User
from judge.judging.models import Job, Priority
from judge.judging.queue.shares import turn_behind
from judge.judging.tasks import wake_a_worker

Subject = TypeVar("Subject")
Row = TypeVar("Row", bound=Model)


class Subjects(Protocol[Subject]):
    """How a job's row names what the job is about."""

    def columns_for(self, subject: Subject) -> dict[str, Any]: ...

    def subject_of(self, job: Job) -> Subject:
        """What the job is about. Raises ObjectDoesNotExist if that has been deleted."""


class Names:
    """Subjects that are plain text."""

    def columns_for(self, subject: str) -> dict[str, Any]:
        return {"subject": subject}

    def subject_of(self, job: Job) -> str:
        return job.subject


@dataclass(frozen=True)
class Rows(Generic[Row]):
    """Subjects that are rows. The job's `subject` holds the value of a row's `key`."""

    rows: QuerySet[Row]
    key: str = "pk"

    def columns_for(self, subject: Row) -> dict[str, Any]:
        return {"subject": attrgetter(self.key.replace("__", "."))(subject)}

    def subject_of(self, job: Job) -> Row:
        return self.rows.get(**{self.key: job.subject})


@dataclass(frozen=True)
class JobKind(Generic[Subject]):
    # The value of its jobs' `kind` column.
    key: str
    priority: Priority
    subjects: Subjects[Subject]

    def __post_init__(self) -> None:
        kinds.append(self)

    def jobs(self) -> QuerySet[Job]:
        return Job.objects.filter(kind=self.key)

    def jobs_on(self, subject: Subject) -> QuerySet[Job]:
        return self.jobs().filter(**self.subjects.columns_for(subject))

    def new(self, subject: Subject, **columns: Any) -> Job:
        """An unsaved job on this subject."""
        usual = {"kind": self.key, "priority": self.priority}
        return Job(**usual | self.subjects.columns_for(subject) | columns)

    def enqueue(self, subject: Subject, user: User | None = None, **columns: Any) -> None:
        """Queues a job and wakes a worker. Call it in the transaction that makes the subject."""
        job = self.new(subject, **{"user_id": user and user.pk} | columns)
        if "turn" not in columns:
            job.turn = turn_behind(Job.objects.filter(priority=job.priority, user=user).count())
        job.save()
        transaction.on_commit(wake_a_worker)


kinds: list[JobKind[Any]] = []


def cancel_jobs_on(rows: QuerySet[Any]) -> None:
    """Deletes the jobs on rows that are about to go. A worker doing one finds its lease gone."""
    for kind in kinds:
        if isinstance(own := kind.subjects, Rows) and own.rows.model is rows.model:
            keys = own.rows.filter(pk__in=rows).values_list(own.key, flat=True)
            kind.jobs().filter(subject__in=[*map(str, keys)]).delete()


@dataclass(frozen=True)
class Handler(Generic[Subject]):
    kind: JobKind[Subject]
    # Ends the job with leases.finishing(), pauses it after a slice, or raises to be tried again.
    perform: Callable[[Job, Subject, Slot], None]
    # Both are called while the job is held: to record its last failure, and to undo half-done work.
    give_up: Callable[[Subject, str], None] = lambda subject, error: None
    reset: Callable[[Subject], None] = lambda subject: None
    # Called from another thread, once the job has lasted long enough for someone to notice.
    show_running: Callable[[Job], None] = lambda job: None
    # Called when a worker runs out of work, to free what a paused job has left with it.
    let_go: Callable[[], None] = lambda: None
