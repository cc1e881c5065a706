"""Grades submissions again, on their problems' current revisions, without yet changing anything."""

from django.db import transaction
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.utils import timezone

from grader.verdicts import Verdict
from judge.accounts.models import User
from judge.announcing import announce
from judge.judging import queue
from judge.judging.models import Job, Kind, Priority
from judge.standings import verdicts
from judge.submissions.models import Judging, Rejudge, Status, Submission

MOST_SUBMISSIONS = 20_000


class RejudgeRefused(Exception):
    """Its message is fit to show to the user."""


@transaction.atomic
def start(user: User, submissions: QuerySet[Submission], description: str) -> Rejudge:
    fields = ("pk", "language", "current_id", "problem__current_id")
    chosen = list(submissions.order_by("pk").values_list(*fields)[: MOST_SUBMISSIONS + 1])
    if not chosen:
        raise RejudgeRefused("No submission matches.")
    if len(chosen) > MOST_SUBMISSIONS:
        raise RejudgeRefused(f"More than {MOST_SUBMISSIONS} submissions match. Narrow the choice.")
    rejudge = Rejudge.objects.create(created_by=user, description=description)
    judgings = Judging.objects.bulk_create(
        Judging(submission_id=pk, revision_id=revision, rejudge=rejudge, replaces_id=current)
        for pk, _, current, revision in chosen
    )
    Job.objects.bulk_create(
        Job(kind=Kind.JUDGE, priority=Priority.REJUDGE, user=user, judging=judging, language=row[1])
        for judging, row in zip(judgings, chosen, strict=True)
    )
    transaction.on_commit(queue.wake_a_worker)
    return rejudge


def unfinished(rejudge: Rejudge) -> QuerySet[Judging]:
    return rejudge.judgings.exclude(status=Status.DONE)


def usable(rejudge: Rejudge) -> QuerySet[Judging]:
    """A judge error replaces no verdict, nor does a judging older than the one that counts."""
    finished = rejudge.judgings.filter(status=Status.DONE).exclude(verdict=Verdict.JE)
    return finished if rejudge.applied_at else finished.filter(pk__gt=F("submission__current_id"))


def changes(rejudge: Rejudge) -> QuerySet[Judging]:
    """Each with `old_verdict` and `old_score`."""
    old = "replaces" if rejudge.applied_at else "submission__current"
    judgings = usable(rejudge).annotate(
        old_verdict=F(f"{old}__verdict"), old_score=F(f"{old}__score")
    )
    return judgings.exclude(verdict=F("old_verdict"), score=F("old_score")).order_by("pk")


def locked_if_open(rejudge: Rejudge) -> Rejudge:
    found = Rejudge.objects.select_for_update().filter(pk=rejudge.pk, applied_at=None).first()
    if found is None:
        raise RejudgeRefused("This rejudge has been applied or discarded already.")
    return found


@transaction.atomic
def apply(rejudge: Rejudge) -> None:
    rejudge = locked_if_open(rejudge)
    if unfinished(rejudge).exists():
        raise RejudgeRefused("Wait until every submission has been graded again.")
    new = Judging.objects.filter(pk__in=list(usable(rejudge).values_list("pk", flat=True)))
    counting = Submission.objects.filter(pk=OuterRef("submission_id")).values("current_id")
    new.update(replaces=Subquery(counting))
    replacement = rejudge.judgings.filter(submission=OuterRef("pk")).values("pk")
    changed = Submission.objects.filter(pk__in=new.values("submission_id"))
    submissions = list(changed.defer("source"))
    verdicts.locked_contests(submissions)
    changed.update(current=Subquery(replacement))
    verdicts.have_changed(submissions)
    rejudge.applied_at = timezone.now()
    rejudge.save()
    transaction.on_commit(announce)


@transaction.atomic
def discard(rejudge: Rejudge) -> None:
    rejudge = locked_if_open(rejudge)
    # First, so that a worker at one of them loses its lease and writes nothing more.
    Job.objects.filter(judging__rejudge=rejudge).delete()
    rejudge.judgings.all().delete()
    rejudge.delete()
